from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.signals import table_closed, table_held
        from tournaments import listeners

        table_closed.connect(listeners.table_stopped)
        table_held.connect(listeners.table_stopped)
