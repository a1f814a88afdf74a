"""Settings for a real server or command that must go along with `tests.support.fixed_deals`."""

from django.apps import AppConfig

from gorbclub.settings import *  # noqa: F403
from gorbclub.settings import INSTALLED_APPS


class FixedDealsConfig(AppConfig):
    name = __name__

    def ready(self):
        from tests.support import fixed_deals  # it imports models

        fixed_deals.install()


INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.FixedDealsConfig"]
