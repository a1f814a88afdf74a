from allauth.account.signals import password_reset
from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Club")

    def import_models(self) -> None:
        super().import_models()
        import accounts.door_models
        import accounts.notice_models  # noqa: F401

    def ready(self) -> None:
        from accounts import listeners, readers

        user_logged_in.connect(readers.signed_in)
        password_reset.connect(listeners.password_was_reset)
        user_logged_out.connect(listeners.signed_out)
