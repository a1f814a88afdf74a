from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import tokens
from accounts.forms import ConfirmingForm
from accounts.visitors import MemberRequest
from realtime.refusals import Refusal


class TokenForm(ConfirmingForm):
    """Confirmed, or a minute with a borrowed phone would give a lasting way in."""

    purpose = forms.CharField(
        label=_("What it is for"), max_length=60, widget=forms.TextInput({"autocomplete": "off"})
    )
    field_order = ["purpose"]


@never_cache
@login_required
@sensitive_post_parameters("password")
def token_list(request: MemberRequest) -> HttpResponse:
    """A new secret is shown in the answer itself: a redirect would have to store it somewhere."""
    form, secret = TokenForm(request), None
    if form.is_valid():
        try:
            secret = tokens.make(request.user, form.cleaned_data["purpose"])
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
