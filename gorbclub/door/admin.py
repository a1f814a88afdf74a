"""The door's pages in the admin."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts import names, public_url
from accounts.admin.base import deed_page
from accounts.forms import NameForm
from accounts.models import Application, Member
from accounts.visitors import MemberRequest
from gorbclub.door import arrivals, links
from gorbclub.door.roll import roll
from realtime.refusals import Refusal
from tournaments.models import Entry, Tournament


class WalkInForm(NameForm):
    """The door's one box also searches, so the browser cannot hold it to a name's length."""

    name = forms.CharField(
        max_length=names.MAX_LENGTH,
        error_messages={
            "max_length": gettext_lazy("A name can have up to %(limit_value)d characters.")
        },
    )


def urls(site: admin.AdminSite) -> list[URLPattern]:
    guard = site.admin_view
    return [
        path("door/", guard(door), name="door"),
        path("door/walk-in/", guard(require_POST(walk_in)), name="door_walk_in"),
        path("door/<int:pk>/admit/", guard(require_POST(admit)), name="door_admit"),
        path("door/<int:pk>/link/", guard(link), name="door_link"),
    ]


def door(request: HttpRequest) -> HttpResponse:
    tonight = list(arrivals.tonight())
    tournament = _chosen(request) or next(iter(tonight), None)
    query = names.tidy(request.GET.get("q", "").replace("\0", "")[:100])
    return _page(
        request,
        "admin/door/door.html",
        title=_("The door"),
        tonight=tonight,
        tournament=tournament,
        query=query,
        roll=roll(tournament, query, first=request.GET.get("first", "")),
        walk_in=WalkInForm({"name": query}) if query else None,
        applicants=Application.objects.count(),
    )


def walk_in(request: MemberRequest) -> HttpResponse:
    """One tap makes the member, enters them and shows their link."""
    form = WalkInForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal("invalid", str(form.errors["name"][0]))
        member = arrivals.add_walk_in(form.cleaned_data["name"], by=request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(_door_url(request, q=request.POST.get("name", "")))
    if "tournament" in request.GET:
        _admit(request, member)
    return _show_link(request, member)


def admit(request: MemberRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    if not _admit(request, member):
        return redirect(_door_url(request, q=member.username))
    # Somebody who has never signed in needs a link next, so their row stays in sight.
    return redirect(_door_url(request) if member.last_login else _door_url(request, first=str(pk)))


def link(request: MemberRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    back = _door_url(request, q=member.username)
    try:
        links.check(member, request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    return deed_page(
        request,
        member,
        title=_("Sign-in link"),
        text=_("Using the link signs this member out everywhere else and cancels their password."),
        do=lambda _data: _show_link(request, member),
        back=back,
    )


def _admit(request: MemberRequest, member: Member) -> bool:
    try:
        if (tournament := _chosen(request)) is None:
            raise Refusal("not_tonight", _("That tournament is not on tonight."))
        place = arrivals.admit(tournament.pk, member, by=request.user)
    except Refusal as refusal:
        messages.error(request, f"{member}: {refusal.message}")
        return False
    facts = {"name": member, "tournament": tournament.name}
    if isinstance(place, Entry):
        messages.success(request, _("%(name)s is in “%(tournament)s”.") % facts)
    else:
        messages.warning(
            request, _("“%(tournament)s” is full: %(name)s is on the waiting list.") % facts
        )
    return True


def _show_link(request: MemberRequest, member: Member) -> HttpResponse:
    shown = public_url.shown(request, links.make(member, by=request.user))
    back = _door_url(request)
    return _page(request, "admin/door/link.html", title=member.username, back=back, **shown)


def _chosen(request: HttpRequest) -> Tournament | None:
    asked = request.GET.get("tournament")
    return next((each for each in arrivals.tonight() if str(each.pk) == asked), None)


def _door_url(request: HttpRequest, **query: str) -> str:
    if asked := request.GET.get("tournament"):
        query["tournament"] = asked
    return f"{reverse('admin:door')}?{urlencode(query)}".rstrip("?")


def _page(request: HttpRequest, template: str, **page: Any) -> HttpResponse:
    return render(request, template, admin.site.each_context(request) | page)
