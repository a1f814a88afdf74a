from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import tokens
from accounts.visitors import MemberRequest
from realtime import rationing
from realtime.refusals import Refusal

MOST_TRIES_A_MINUTE = 20
"""Right ones too, since each costs a slow hash."""


class TokenForm(forms.Form):
    """Asks for the password, or a minute with a borrowed phone would give a lasting way in."""

    name = forms.CharField(
        label=_("What it is for"), max_length=60, widget=forms.TextInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        label=_("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: MemberRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        if not request.user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if rationing.wait_for(f"token:{self.request.user.pk}", (MOST_TRIES_A_MINUTE, 60)):
            raise ValidationError(_("Wait a minute, then try again."))
        # Through the adapter, which limits guessing as it does at sign-in.
        typed = {"username": self.request.user.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **typed) != self.request.user:
            raise ValidationError(_("That is not your password."))


@never_cache
@login_required
@sensitive_post_parameters("password")
def token_list(request: MemberRequest) -> HttpResponse:
    """A new secret is shown in the answer itself: a redirect would have to store it somewhere."""
    form, secret = TokenForm(request), None
    if form.is_valid():
        try:
            secret = tokens.make(request.user, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    return render(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    tokens.revoke(request.user, token.pk)
    messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token.name})
    return redirect("tokens")


urlpatterns = [
    path("accounts/tokens/", token_list, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", revoke_token, name="revoke_token"),
]
