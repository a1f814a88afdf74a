from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class SiteConfig(AppConfig):
    name = "gorbclub"

    def ready(self) -> None:
        import gorbclub.celery
        import gorbclub.door.links  # noqa: F401  (it declares a kind of notice)


class ClubAdminConfig(admin_apps.AdminConfig):
    default_site = "gorbclub.admin_site.ClubAdminSite"
