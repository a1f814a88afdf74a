"""The list of members on the check-in page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, F, Func, IntegerField, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from accounts.models import Member, Player
from accounts.names import matching, name_key
from gorbclub.desk.check_in.arrivals import is_here
from tournaments.entries import registration
from tournaments.models import Entry, Tournament, WaitingListEntry

MAX_ROWS = 40
MAX_TICKS = 60
RECENT_EVENINGS = 12
"""Regulars are those who came to most of this many tournaments."""

Places = dict[int, Entry | WaitingListEntry]
"""By player."""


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
    awaited: list[Row]
    regulars: list[Row]
    """These two are there to be ticked, whatever is being searched for."""

    @property
    def settled(self) -> list[Row]:
        """The rows that are not among those to tick."""
        return [row for row in self.rows if row not in self.awaited]


def attendance(tournament: Tournament | None, query: str, first: str = "") -> Attendance:
    """The members that `query` finds, or else the tournament's, with those not yet here first.

    The member whose id is `first` comes before even those.
    """
    places = _places(tournament) if tournament else {}
    here = {player for player, place in places.items() if tournament and is_here(tournament, place)}
    members = _members()
    if key := name_key(query):
        members = members.filter(matching(query))
        order = Case(
            When(player__key=key, then=0), When(player__key__startswith=key, then=1), default=2
        )
    else:
        members = members.filter(player__in=places)
        pinned = [int(first)] if is_id(first) else []
        order = Case(When(pk__in=pinned, then=0), When(player__in=here, then=2), default=1)
    # If nobody is here yet, the CASE is a bare number, which PostgreSQL reads as a column's index.
    group = Cast(order, IntegerField())
    found = list(members.order_by(group, "player__sort_key")[: MAX_ROWS + 1])
    has_room = tournament is not None and registration.has_room(tournament)
    rows = [
        _row(each, tournament, places.get(each.player_id), has_room) for each in found[:MAX_ROWS]
    ]
    awaited, regulars = _to_tick(tournament, places, here, has_room) if tournament else ([], [])
    return Attendance(rows, len(found) > MAX_ROWS, len(places), len(here), awaited, regulars)


def is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 19


def _to_tick(
    tournament: Tournament, places: Places, here: set[int], has_room: bool
) -> tuple[list[Row], list[Row]]:
    """Those who have entered and not come, and the regulars who have not entered, by name."""
    able = _members().filter(is_active=True)
    awaited = able.filter(player__in=places.keys() - here).order_by("player__sort_key")
    others = able.exclude(player__in=places).filter(player__kind=Player.Kind.MEMBER)
    regulars = sorted(_most_regular_first(others)[:MAX_TICKS], key=lambda m: m.player.sort_key)

    def rows(members: Iterable[Member]) -> list[Row]:
        found = (_row(each, tournament, places.get(each.player_id), has_room) for each in members)
        return [row for row in found if row.action]

    return rows(awaited[:MAX_TICKS]), rows(regulars)


def _most_regular_first(members: QuerySet[Member]) -> QuerySet[Member]:
    """Those who came to none of the latest evenings follow, the newest first."""
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED).order_by("-starts_at")
    latest = finished.values("pk")[:RECENT_EVENINGS]
    own = Entry.objects.filter(tournament__in=latest, player=OuterRef("player"))
    evenings = Subquery(own.values(count=Func("pk", function="COUNT")), IntegerField())
    return members.alias(evenings=evenings).order_by(F("evenings").desc(nulls_last=True), "-pk")


def _members() -> QuerySet[Member]:
    return Member.objects.filter(closed_at=None).select_related("player__wallet")


def _places(tournament: Tournament) -> Places:
    lists = tournament.entries, tournament.waiting_list
    members_own = (each.filter(player__kind__in=Player.MEMBER_KINDS) for each in lists)
    return {place.player_id: place for each in members_own for place in each}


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
    if not (tournament.counts_arrivals or tournament.is_running):
        return Row(member, "✓ " + (waits or _("entered")))
    aside = f", {waits}" if waits else ""
    if is_here(tournament, place):
        return Row(member, "✓ " + _("here") + aside)
    if tournament.is_running:
        return Row(member, _("not being seated"), _("Seat again"))
    return Row(member, _("not here yet") + aside, _("Mark as here"))
