from allauth.account.signals import password_reset
from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.backends.signals import connection_created
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Club")

    def ready(self) -> None:
        from allauth.mfa.signals import authentication_failed

        import accounts.emails.confirmation  # these two declare kinds of letter
        import accounts.sign_in.password_reset
        import accounts.sign_in.second_factor  # noqa: F401  (it declares a kind of notice)
        from accounts import alphabet, receivers
        from accounts.notices import recipients
        from accounts.sign_in import handovers, log

        connection_created.connect(alphabet.register_sqlite_function)
        authentication_failed.connect(log.wrong_code)
        user_logged_in.connect(recipients.signed_in)
        password_reset.connect(receivers.password_was_reset)
        password_reset.connect(handovers.password_was_reset)
        user_logged_out.connect(receivers.signed_out)
