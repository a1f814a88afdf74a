from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.forms import ConfirmIdentityForm
from accounts.sign_in import tokens
from accounts.visitors import MemberRequest
from core.errors import Refusal

NEW_TOKEN = "new_token"


class TokenForm(ConfirmIdentityForm):
    """Confirmed, or a minute with a borrowed phone would give a lasting way in."""

    purpose = forms.CharField(
        label=_("What it is for"), max_length=60, widget=forms.TextInput({"autocomplete": "off"})
    )
    field_order = ["purpose"]


@never_cache
@login_required
@sensitive_post_parameters("password")
def token_list(request: MemberRequest) -> HttpResponse:
    form = TokenForm(request)
    if form.is_valid():
        try:
            return _show(tokens.create(request.user, form.cleaned_data["purpose"]))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    theirs = request.user.tokens.all()
    secret = request.COOKIES.get(NEW_TOKEN, "")
    is_new = not form.is_bound and any(each.digest == tokens.digest_of(secret) for each in theirs)
    context = {"form": form, "secret": secret if is_new else None, "tokens": theirs}
    response = render(request, "accounts/tokens.html", context)
    if secret:
        response.delete_cookie(NEW_TOKEN, request.path)
    return response


def _show(secret: str) -> HttpResponse:
    """The browser carries it to the next page, so the database never has it."""
    response = redirect("tokens")
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        NEW_TOKEN, secret, 60, path=response.url, secure=secure, httponly=True, samesite="Strict"
    )
    return response


@login_required
@require_POST
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    if token := request.user.tokens.filter(pk=pk).first():  # or another tab has revoked it
        tokens.revoke(request.user, token.pk)
        messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token.name})
    return redirect("tokens")
