"""allauth's pages for the second factor, where ours differ."""

from textwrap import wrap
from typing import Any

from allauth.account.internal import stagekit
from allauth.mfa.base import forms as base_forms
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.models import Authenticator
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.utils import encrypt, is_mfa_enabled
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _


class _CodeForm(forms.Form):
    """Both kinds of code are digits, so a phone shows its number pad."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        code = self.fields["code"]
        code.label = _("Code")
        code.widget.attrs = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        code.widget.attrs["autofocus"] = not isinstance(self, ActivateForm)  # its steps come first


class ActivateForm(_CodeForm, totp_forms.ActivateTOTPForm):
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        # Unbound, the stock form makes a new key, and a phone reloads the page on coming back
        # from the app that has just taken the old one. Bound, it keeps the session's.
        super().__init__(data=data or {}, **kwargs)
        self.is_bound = data is not None

    def secret_in_fours(self) -> list[str]:
        return wrap(self.secret, 4)

    def clean_code(self) -> str:
        code: str = super().clean_code()
        # The stock form checks the code without spending it, as an authenticator does.
        data = {"secret": encrypt(self.secret)}
        app = Authenticator(user=self.user, type=Authenticator.Type.TOTP, data=data)
        app.wrap().validate_code(code)
        return code


class AuthenticateForm(_CodeForm, base_forms.AuthenticateForm):
    pass


class ReauthenticateForm(_CodeForm, base_forms.ReauthenticateForm):
    pass


class CodeView(AuthenticateView):
    @method_decorator(login_not_required)
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        stage = stagekit.get_pending_stage(request)
        user = stage.login.user if stage else None
        if stage and user and not is_mfa_enabled(user, [Authenticator.Type.TOTP]):
            return self._start_again(request, stage.login.redirect_url)
        response: HttpResponseBase = super().dispatch(request, *args, **kwargs)
        return response

    def _start_again(self, request: HttpRequest, goal: str | None) -> HttpResponse:
        # The stock view leaves the sign-in pending, so the sign-in page would send them back here.
        stagekit.clear_login(request)
        messages.info(request, _("Two-step sign-in is now off. Sign in with your password."))
        return redirect(reverse("account_login", query={"next": goal} if goal else None))

    def _build_forms(self) -> AuthenticateForm:
        # The stock view takes a POST without a code for a security key's, and then shows no form.
        posted = self.request.POST if self.request.method == "POST" else None
        form = AuthenticateForm(user=self.stage.login.user, data=posted)
        self.auth_form, self.webauthn_form = form, None
        return form
