from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class BanksConfig(AppConfig):
    name = "banks"
    verbose_name = _("Ledger")

    def ready(self) -> None:
        from banks import triggers

        # SQLite rebuilds a table to alter it and loses its triggers, so no migration can own them.
        post_migrate.connect(triggers.install, sender=self)
