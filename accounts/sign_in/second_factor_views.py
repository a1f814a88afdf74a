"""allauth's pages for the second factor, where ours differ."""

from textwrap import wrap
from typing import Any

from allauth.account.stages import LoginStageController
from allauth.mfa.adapter import get_adapter
from allauth.mfa.base import forms as base_forms
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.views import ActivateTOTPView
from allauth.mfa.utils import is_mfa_enabled
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.sign_in import second_factor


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


class _SpendingForm(_CodeForm, base_forms.BaseAuthenticateForm):
    def clean_code(self) -> str:
        code: str = super().clean_code()
        is_from_app = self.authenticator.type == Authenticator.Type.TOTP
        if is_from_app and not second_factor.spend_code(self.user, code):
            raise get_adapter().validation_error("incorrect_code")
        return code


class AuthenticateForm(_SpendingForm, base_forms.AuthenticateForm):
    pass


class ReauthenticateForm(_SpendingForm, base_forms.ReauthenticateForm):
    pass


@method_decorator(never_cache, name="dispatch")  # it shows the secret
class ActivateView(ActivateTOTPView):
    @transaction.atomic
    def form_valid(self, form: ActivateForm) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        second_factor.spend_code(form.user, form.cleaned_data["code"])
        return response


class CodeView(AuthenticateView):
    @method_decorator(login_not_required)
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        stage = LoginStageController.enter(request, AuthenticateStage.key)
        if stage and not is_mfa_enabled(stage.login.user, [Authenticator.Type.TOTP]):
            # The stock view leaves the sign-in pending, so the sign-in page would send them back.
            stage.abort()
            messages.info(request, _("Two-step sign-in is now off. Sign in with your password."))
            goal = stage.login.redirect_url
            return redirect(reverse("account_login", query={"next": goal} if goal else None))
        if request.method == "POST" and "code" not in request.POST:
            return redirect(request.path)  # the stock view would take it for a security key's
        response: HttpResponseBase = super().dispatch(request, *args, **kwargs)
        return response
