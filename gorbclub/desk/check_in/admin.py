"""The check-in pages in the admin."""

import secrets
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import names, public_url
from accounts.admin.base import confirm_action
from accounts.models import Application, Member
from accounts.sign_in import link_codes
from accounts.visitors import MemberRequest
from core.db.batches import with_pauses
from core.errors import Refusal
from gorbclub.desk.check_in import arrivals, links
from gorbclub.desk.check_in.attendance import attendance, is_id
from gorbclub.desk.check_in.forms import WalkInForm
from gorbclub.desk.check_in.witnesses import witnesses
from tournaments.models import Entry, Tournament, WaitingListEntry


def urls(site: admin.AdminSite) -> list[URLPattern]:
    guard = site.admin_view
    return [
        path("door/", guard(index), name="check_in"),
        path("door/walk-in/", guard(require_POST(walk_in)), name="check_in_walk_in"),
        path("door/admit/", guard(require_POST(admit_ticked)), name="check_in_admit_ticked"),
        path("door/<int:pk>/admit/", guard(require_POST(admit)), name="check_in_admit"),
        path("door/<int:pk>/link/", guard(link), name="check_in_link"),
        path("door/<int:pk>/qr/", guard(qr), name="check_in_qr"),
    ]


def index(request: HttpRequest) -> HttpResponse:
    offered = arrivals.tonight()
    if (later := arrivals.next_up()) and later not in offered:
        offered.append(later)
    # A page left open on a tournament that has ended must not charge people for another one.
    tournament = _chosen(request) if "tournament" in request.GET else next(iter(offered), None)
    query = names.tidy(request.GET.get("q", "").replace("\0", "")[:100])
    found = attendance(tournament, query, first=request.GET.get("first", ""))
    return _page(
        request,
        "admin/check_in/index.html",
        title=_("The door"),
        others=[each for each in offered if each != tournament],
        tournament=tournament,
        query=query,
        attendance=found,
        listed=found.rows if query else found.settled,
        walk_in=WalkInForm({"name": query}) if query else None,
        applicants=Application.objects.count(),
    )


def walk_in(request: MemberRequest) -> HttpResponse:
    """Create a member, enter them in the tournament and show their sign-in link, in one tap."""
    form = WalkInForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal("invalid", str(form.errors["name"][0]))
        member = arrivals.add_walk_in(form.cleaned_data["name"], by=request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(_index_url(request, q=request.POST.get("name", "")))
    tournament = _chosen(request)
    # Somebody who drops in on a quiet evening has not asked to pay for next week's tournament.
    if "tournament" in request.GET and (tournament is None or tournament.is_tonight):
        _announce(request, _admit(request, [member]))
    return _make_link(request, member)


def admit(request: MemberRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    if not (places := _admit(request, [member])):
        return redirect(_index_url(request, q=member.username))
    _announce(request, places)
    # Somebody who has never signed in needs a link next, so their row stays in sight.
    return redirect(
        _index_url(request) if member.last_login else _index_url(request, first=str(pk))
    )


def admit_ticked(request: MemberRequest) -> HttpResponse:
    ids = filter(is_id, request.POST.getlist("member"))
    ticked = Member.objects.filter(pk__in=list(ids)).order_by("player__sort_key")
    _announce(request, _admit(request, ticked))
    return redirect(_index_url(request))


def link(request: MemberRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    back = _index_url(request, q=member.username)
    address = links.address_for(member)
    try:
        links.check(member, request.user, is_mailed=bool(address))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    text = _("Using the link signs this member out everywhere else and cancels their password.")
    if address:
        text = _("The link goes to their address, %(email)s.") % {"email": address} + f"\n\n{text}"
    return confirm_action(
        request,
        member,
        title=_("Sign-in link"),
        text=text,
        do=lambda _data: _make_link(request, member),
        back=back,
    )


def qr(request: MemberRequest, pk: int) -> HttpResponse:
    """Show the link that was just made. Reloading this page changes nothing."""
    member = get_object_or_404(Member, pk=pk)
    try:
        token = _token(request, request.GET.get("nonce", ""))
        path = links.path_to_show(member, token)
        shown = public_url.qr_context(request, path) | {"code": link_codes.code_of(path)}
        shown["witnesses"] = witnesses(member, request.user)
    except Refusal as refusal:
        shown = {"why_not": refusal.message, "member_row": _index_url(request, q=member.username)}
    back = _index_url(request)
    return _page(request, "admin/check_in/link.html", title=member.username, back=back, **shown)


def _admit(request: MemberRequest, members: Iterable[Member]) -> list[Entry | WaitingListEntry]:
    """Let each in separately, so that one who cannot pay keeps nobody else out."""
    if (tournament := _chosen(request)) is None:
        messages.error(request, _("This tournament is over."))
        return []
    places = []
    for member in with_pauses(members):
        try:
            places.append(arrivals.admit(tournament.pk, member, by=request.user))
        except Refusal as refusal:
            messages.error(request, f"{member}: {refusal.message}")
    return places


def _announce(request: MemberRequest, places: list[Entry | WaitingListEntry]) -> None:
    if entries := [each for each in places if isinstance(each, Entry)]:
        people = ", ".join(entry.player.name for entry in entries)
        facts = {"names": people, "tournament": entries[0].tournament.name}
        messages.success(request, _("In “%(tournament)s”: %(names)s.") % facts)
    for waiter in (each for each in places if isinstance(each, WaitingListEntry)):
        facts = {"name": waiter.player.name, "tournament": waiter.tournament.name}
        messages.warning(
            request, _("“%(tournament)s” is full: %(name)s is on the waiting list.") % facts
        )


def _make_link(request: MemberRequest, member: Member) -> HttpResponse:
    nonce = secrets.token_urlsafe(18)
    if not links.create(member, request.user, _token(request, nonce)):
        sent = _("The link is on its way to %(email)s.") % {"email": links.address_for(member)}
        messages.success(request, sent)
        return redirect(_index_url(request))
    return redirect(_url(request, reverse("admin:check_in_qr", args=[member.pk]), nonce=nonce))


def _token(request: MemberRequest, nonce: str) -> str:
    assert request.session.session_key
    return links.token_for(request.session.session_key, nonce)


def _chosen(request: HttpRequest) -> Tournament | None:
    asked, unfinished = request.GET.get("tournament"), Tournament.objects.filter(ended_at=None)
    return next((each for each in unfinished if str(each.pk) == asked), None)


def _index_url(request: HttpRequest, **query: str) -> str:
    return _url(request, reverse("admin:check_in"), **query)


def _url(request: HttpRequest, page: str, **query: str) -> str:
    """A URL that keeps the request's `tournament` parameter."""
    if asked := request.GET.get("tournament"):
        query["tournament"] = asked
    return f"{page}?{urlencode(query)}".rstrip("?")


def _page(request: HttpRequest, template: str, **page: Any) -> HttpResponse:
    return render(request, template, admin.site.each_context(request) | page)
