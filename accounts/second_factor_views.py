"""allauth's pages for the second factor, where ours differ."""

from typing import Any

from allauth.mfa.base import forms as base_forms
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.views import activate_totp
from django import forms
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache


class _CodeForm(forms.Form):
    """Both kinds of code are digits, so a phone shows its number pad."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        code = self.fields["code"]
        code.label = _("Code")
        code.widget.attrs = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        code.widget.attrs["autofocus"] = not isinstance(self, ActivateForm)  # its steps come first


class ActivateForm(_CodeForm, totp_forms.ActivateTOTPForm):
    pass


class AuthenticateForm(_CodeForm, base_forms.AuthenticateForm):
    pass


class ReauthenticateForm(_CodeForm, base_forms.ReauthenticateForm):
    pass


class CodeView(AuthenticateView):
    def _build_forms(self) -> AuthenticateForm:
        # The stock view takes a POST without a code for a security key's, and then shows no form.
        posted = self.request.POST if self.request.method == "POST" else None
        form = AuthenticateForm(user=self.stage.login.user, data=posted)
        self.auth_form, self.webauthn_form = form, None
        return form


urlpatterns = [
    path("authenticate/", CodeView.as_view()),
    path("totp/activate/", never_cache(activate_totp)),  # it shows the secret
    path("", include("allauth.mfa.urls")),
]
