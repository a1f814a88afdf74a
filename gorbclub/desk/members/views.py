"""A member's settings: their name and picture, their data, closing and the bot label."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.avatars import faces
from accounts.sign_in import handovers, second_factor
from accounts.sign_in.forms import ConfirmIdentityForm
from accounts.visitors import MemberRequest
from core import rate_limits
from core.errors import Refusal
from gorbclub.desk.claims import undoing
from gorbclub.desk.members import avatars, closure, data_export, name_changes
from gorbclub.desk.members.forms import OwnNameForm, OwnPictureForm
from tournaments.entries import bot_label


@never_cache
@login_required
@require_safe
def account_settings(request: MemberRequest) -> HttpResponse:
    context = {"has_second_factor": second_factor.is_on(request.user)}
    return render(request, "accounts/settings.html", context)


@never_cache
@login_required
def change_picture(request: MemberRequest) -> HttpResponse:
    form = OwnPictureForm()
    if request.method == "POST":
        try:
            avatars.count_attempt(request.user)
            form = OwnPictureForm(request.POST, request.FILES)
            if form.is_valid():
                chosen = form.cleaned_data
                avatars.change_own(request.user, chosen["photo"] or chosen["face"])
                return redirect(request.user.player)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    offered = [(face, faces.url_of(face)) for face in faces.Face]
    return render(request, "accounts/change_picture.html", {"form": form, "faces": offered})


@never_cache
@login_required
def change_name(request: MemberRequest) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = OwnNameForm(typed, initial={"name": request.user.username})
    if form.is_valid():
        try:
            name_changes.change_own(request.user, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", refusal.message)
        else:
            messages.success(request, _("Your name is now %(name)s.") % form.cleaned_data)
            return redirect(request.user.player)
    return render(request, "accounts/change_name.html", {"form": form})


@never_cache
@login_required
def download_data(request: MemberRequest) -> HttpResponseBase:
    try:
        handovers.check_settled(request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")
    if rate_limits.hit(f"download:{request.user.pk}", data_export.MAX_DOWNLOADS):
        return render(request, "429.html", status=429)
    return data_export.as_file(request, data_export.json_chunks(request.user))


@never_cache
@login_required
@sensitive_post_parameters("password")
def close_account(request: MemberRequest) -> HttpResponse:
    form = ConfirmIdentityForm(request)
    context: dict[str, Any] = {"form": form, "tournaments": closure.tournaments_of(request.user)}
    try:
        handovers.check_settled(request.user)
        undoing.check_may_close(request.user)
        closure.check(request.user)
        if form.is_valid():
            closure.close(request.user)
            logout(request)
            messages.success(request, _("Your account is closed. Thank you for playing."))
            return redirect("lobby")
    except Refusal as refusal:
        context["obstacle"] = refusal.message
    return render(request, "accounts/close.html", context)


@never_cache
@login_required
@sensitive_post_parameters("password")
def declare_bot(request: MemberRequest) -> HttpResponse:
    member = request.user
    if member.player.is_program:
        return redirect("tokens")
    form = ConfirmIdentityForm(request)
    context: dict[str, Any] = {
        "form": form,
        "tournaments": bot_label.tournaments_lost(member.player),
    }
    try:
        handovers.check_settled(member)
        bot_label.check_may_declare(member)
        if form.is_valid():
            bot_label.declare(member)
            messages.success(request, _("This account is now labelled as a bot."))
            return redirect("tokens")
    except Refusal as refusal:
        context["obstacle"] = refusal.message
    return render(request, "accounts/declare_bot.html", context)
