from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class SiteConfig(AppConfig):
    name = "gorbclub"

    def ready(self) -> None:
        import gorbclub.celery  # noqa: F401  (shared tasks must find this app, not Celery's default)


class ClubAdminConfig(admin_apps.AdminConfig):
    default_site = "gorbclub.admin_site.ClubAdminSite"
