from collections.abc import AsyncIterator, Iterator
from datetime import tzinfo
from typing import Any

from allauth.account.adapter import get_adapter
from asgiref.sync import sync_to_async
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.names import name_key
from accounts.visitors import MemberRequest
from gorbclub.own_data import closing, download
from realtime import rationing
from realtime.refusals import Refusal


class ConfirmingForm(forms.Form):
    """Asks for the password, or for the name where there is none."""

    password = forms.CharField(
        label=_("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    name = forms.CharField(
        label=_("Your name, to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, request: MemberRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        del self.fields["name" if request.user.has_usable_password() else "password"]

    def clean_password(self) -> None:
        # Through the adapter, which limits guessing as it does at sign-in.
        typed = {"username": self.request.user.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **typed) != self.request.user:
            raise ValidationError(_("That is not your password."))

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != self.request.user.player.key:
            raise ValidationError(_("That is not your name."))


@never_cache
@login_required
def download_data(request: MemberRequest) -> HttpResponseBase:
    if rationing.wait_for(f"download:{request.user.pk}", download.RATE):
        return render(request, "429.html", status=429)
    return data_file(download.pieces(request.user))


def data_file(pieces: Iterator[str]) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="gorbclub-{timezone.localdate()}.json"',
        # The middleware would gzip each piece apart, and browsers read only the first.
        "Content-Encoding": "identity",
    }
    stream = _one_by_one(pieces, timezone.get_current_timezone())
    return StreamingHttpResponse(stream, content_type="application/json", headers=headers)


@never_cache
@login_required
@sensitive_post_parameters("password")
def close_account(request: MemberRequest) -> HttpResponse:
    form = ConfirmingForm(request)
    context: dict[str, Any] = {"form": form, "events": closing.events_of(request.user)}
    try:
        closing.check(request.user)
        if form.is_valid():
            closing.close(request.user)
            logout(request)
            messages.success(request, _("Your account is closed. Thank you for playing."))
            return redirect("lobby")
    except Refusal as refusal:
        context["obstacle"] = refusal.message
    return render(request, "accounts/close.html", context)


async def _one_by_one(pieces: Iterator[str], zone: tzinfo) -> AsyncIterator[str]:
    """Under ASGI, Django would read a plain iterator to its end before sending anything."""

    def next_piece() -> str:
        with timezone.override(zone):  # the request's has lapsed by now
            return next(pieces, "")

    while piece := await sync_to_async(next_piece)():
        yield piece


urlpatterns = [
    path("accounts/data/", download_data, name="download_data"),
    path("accounts/close/", close_account, name="close_account"),
]
