from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "gorbclub"

    def ready(self) -> None:
        import gorbclub.celery  # noqa: F401
        from gorbclub.backups import automatic
        from gorbclub.door import links  # noqa: F401  (it declares a kind of notice)
        from gorbclub.nightly import report  # noqa: F401  (and so does this)

        pre_migrate.connect(automatic.before_migrating, sender=self)


class ClubAdminConfig(admin_apps.AdminConfig):
    default_site = "gorbclub.admin_site.ClubAdminSite"
