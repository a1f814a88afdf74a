from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate, post_save, pre_migrate


class SiteConfig(AppConfig):
    name = "gorbclub"

    def ready(self) -> None:
        import gorbclub.celery  # noqa: F401
        from gorbclub.backups import automatic, ids
        from gorbclub.door import links  # noqa: F401  (it declares a kind of notice)
        from gorbclub.lists import importing  # noqa: F401  (and so does this)
        from gorbclub.nightly import report  # noqa: F401  (and this)
        from gorbclub.nightly.schedule import tournament_saved
        from realtime import locks
        from tournaments.ratings import keeping

        pre_migrate.connect(automatic.before_migrating, sender=self)
        pre_migrate.connect(locks.remove_timeouts, sender=self)
        pre_migrate.connect(ids.before_migrating, sender=self)
        post_migrate.connect(ids.after_migrating, sender=self)
        post_migrate.connect(keeping.rebuild_after_upgrade, sender=self)
        # The signal goes to each app in turn, and ours have work of their own to do on it.
        post_migrate.connect(locks.reset_timeouts, sender=apps.get_app_config("sessions"))
        post_save.connect(tournament_saved, "tournaments.Tournament")


class ClubAdminConfig(admin_apps.AdminConfig):
    default_site = "gorbclub.admin_site.ClubAdminSite"
