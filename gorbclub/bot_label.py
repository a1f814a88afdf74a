"""The pages on which an account becomes a bot's: the member's own, and the organizer's."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.admin_pages import ServiceAdmin
from accounts.models import Member
from accounts.visitors import MemberRequest
from gorbclub.own_data.views import ConfirmingForm
from realtime.refusals import Refusal
from tournaments import programs


class LabelForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player will see it.")
    )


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


def label_page(request: MemberRequest, pk: int) -> HttpResponse:
    text = gettext(
        "It is taken out of tournaments for people only, with a refund before their start, and"
        " earns no more rating or season points. Finished results stay."
    )
    return _ask(request, pk, True, title=gettext("Label as a bot"), text=text)


def unlabel_page(request: MemberRequest, pk: int) -> HttpResponse:
    text = gettext(
        "Only if a person will play it from now on. What it played as a bot stays out of ratings"
        " and seasons."
    )
    return _ask(request, pk, False, title=gettext("Take the bot label off"), text=text)


def _ask(request: MemberRequest, pk: int, is_program: bool, title: str, text: str) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, closed_at=None)

    def change(data: dict[str, Any]) -> str:
        programs.set_label(member, is_program, data["reason"], by=request.user)
        return gettext("Done.")

    members = cast(ServiceAdmin[Member], admin.site.get_model_admin(Member))
    return members.deed_page(
        request, member, title=title, text=text, form_class=LabelForm, do=change
    )


def desk_urls(site: admin.AdminSite) -> list[URLPattern]:
    guard = site.admin_view
    return [
        path("accounts/member/<int:pk>/label/", guard(label_page), name="member_label"),
        path("accounts/member/<int:pk>/unlabel/", guard(unlabel_page), name="member_unlabel"),
    ]


urlpatterns = [path("accounts/bot/", declare, name="declare_bot")]
