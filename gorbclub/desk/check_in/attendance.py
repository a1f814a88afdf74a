"""The list of members on the check-in page."""

from dataclasses import dataclass

from django.db.models import Case, IntegerField, When
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from accounts.models import Member, Player
from accounts.names import matching, name_key
from gorbclub.desk.check_in.arrivals import is_here
from tournaments.entries import registration
from tournaments.models import Entry, Tournament, WaitingListEntry

MAX_ROWS = 40


@dataclass(frozen=True)
class Row:
    member: Member
    status: str = ""
    action: str = ""
    """The label of the row's button, or "" if nothing is left to do."""


@dataclass(frozen=True)
class Attendance:
    rows: list[Row]
    is_cut_short: bool
    entered: int
    here: int


def attendance(tournament: Tournament | None, query: str, first: str = "") -> Attendance:
    """The members that `query` finds, or else the tournament's, with those not yet here first.

    The member whose id is `first` comes before even those.
    """
    places: dict[int, Entry | WaitingListEntry] = {}
    here: set[int] = set()
    members = Member.objects.filter(closed_at=None).select_related("player__wallet")
    if tournament:
        for listed in (tournament.entries, tournament.waiting_list):
            members_own = listed.filter(player__kind__in=Player.MEMBER_KINDS)
            places |= {each.player_id: each for each in members_own}
        here = {player for player, place in places.items() if is_here(tournament, place)}
    if key := name_key(query):
        members = members.filter(matching(query))
        order = Case(
            When(player__key=key, then=0), When(player__key__startswith=key, then=1), default=2
        )
    else:
        members = members.filter(player__in=places)
        pinned = [int(first)] if first.isdecimal() and len(first) < 19 else []
        order = Case(When(pk__in=pinned, then=0), When(player__in=here, then=2), default=1)
    # If nobody is here yet, the CASE is a bare number, which PostgreSQL reads as a column's index.
    group = Cast(order, IntegerField())
    found = list(members.order_by(group, "player__sort_key")[: MAX_ROWS + 1])
    has_room = tournament is not None and registration.has_room(tournament)
    rows = [
        _row(each, tournament, places.get(each.player_id), has_room) for each in found[:MAX_ROWS]
    ]
    return Attendance(rows, len(found) > MAX_ROWS, len(places), len(here))


def _row(
    member: Member,
    tournament: Tournament | None,
    place: Entry | WaitingListEntry | None,
    has_room: bool,
) -> Row:
    if not member.is_active:
        return Row(member, _("suspended"))
    if tournament is None:
        return Row(member)
    if member.player.is_program and not tournament.programs_allowed:
        return Row(member, _("a bot, and this tournament is for people only"))
    if place is None:
        is_open = tournament.is_scheduled or tournament.takes_late_entries
        return Row(member, _("not entered"), _("Add to the tournament") if is_open else "")
    if isinstance(place, Entry) and place.is_removed:
        return Row(member, _("taken out of the tournament"))
    waits = _("on the waiting list") if isinstance(place, WaitingListEntry) else ""
    if waits and has_room and member.player.wallet.balance >= tournament.buy_in:
        return Row(member, waits, _("Add to the tournament"))
    if not (tournament.check_in_at or tournament.is_running):
        return Row(member, "✓ " + (waits or _("entered")))
    aside = f", {waits}" if waits else ""
    if is_here(tournament, place):
        return Row(member, "✓ " + _("here") + aside)
    if tournament.is_running:
        return Row(member, _("not being seated"), _("Seat again"))
    return Row(member, _("not here yet") + aside, _("Mark as here"))
