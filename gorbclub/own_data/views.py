from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import ConfirmingForm
from accounts.visitors import MemberRequest
from gorbclub import streaming
from gorbclub.own_data import closing, download
from realtime import rationing
from realtime.refusals import Refusal


@never_cache
@login_required
def download_data(request: MemberRequest) -> HttpResponseBase:
    if rationing.wait_for(f"download:{request.user.pk}", download.RATE):
        return render(request, "429.html", status=429)
    return data_file(request, download.pieces(request.user))


def data_file(request: HttpRequest, pieces: Iterator[str]) -> StreamingHttpResponse:
    name = f"gorbclub-{timezone.localdate()}.json"
    return streaming.attachment(request, map(str.encode, pieces), name, "application/json")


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


urlpatterns = [
    path("accounts/data/", download_data, name="download_data"),
    path("accounts/close/", close_account, name="close_account"),
]
