"""The page on which a member declares their account a bot's."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import ConfirmingForm
from accounts.visitors import MemberRequest
from realtime.refusals import Refusal
from tournaments import programs


@never_cache
@login_required
@sensitive_post_parameters("password")
def declare(request: MemberRequest) -> HttpResponse:
    member = request.user
    if member.player.is_program:
        return redirect("tokens")
    form = ConfirmingForm(request)
    context: dict[str, Any] = {"form": form, "events": programs.events_lost(member.player)}
    try:
        programs.check_may_declare(member)
        if form.is_valid():
            programs.declare(member)
            messages.success(request, _("This account is now labelled as a bot."))
            return redirect("tokens")
    except Refusal as refusal:
        context["obstacle"] = refusal.message
    return render(request, "accounts/declare_bot.html", context)


urlpatterns = [path("accounts/bot/", declare, name="declare_bot")]
