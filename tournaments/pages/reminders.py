"""The banners on every page that ask a member to check in, come back or answer a call."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from tournaments.models import Call, Entry, Placing, Tournament, WaitingListEntry
from tournaments.pages.entry_panel import elimination
from tournaments.rulings import calls

RESULT_DUE = timedelta(seconds=1)
"""How soon to look again after a table closes. An absence is recorded a moment later."""
WHILE_SHOWN = timedelta(minutes=1)
"""How soon to look again while a banner shows.

The member may answer on another device, or the tournament may go on without them.
"""
MAX_WAIT = timedelta(minutes=15)
"""The longest wait for a check-in to open before looking again, since the start may be moved."""


@dataclass(frozen=True)
class Reminders:
    to_check_in: list[Tournament]
    absent_from: list[Tournament]
    calls: list[Call]
    """A call for an organizer to answer, since they may be playing at a table themselves."""
    look_again_in: timedelta | None

    @property
    def look_again_in_ms(self) -> int | None:
        wait = self.look_again_in
        return wait // timedelta(milliseconds=1) + 1 if wait else None


def reminders(member: Member, besides: int | None = None) -> Reminders:
    """Return a member's reminders, leaving out the tournament whose id is `besides`.

    A tournament's own page passes `besides`, since it shows all this itself. This takes one query,
    another for an organizer, and one for each running tournament that is found.
    """
    to_check_in, absent_from, waits = list[Tournament](), list[Tournament](), list[timedelta]()
    now = timezone.now()
    for tournament in _unsettled(member.player_id):
        if tournament.pk == besides:
            continue
        if tournament.is_running and not _is_away(tournament, member.player_id):
            waits.append(RESULT_DUE)
        elif tournament.is_scheduled and (opens := tournament.check_in_at) and opens > now:
            waits.append(min(opens - now, MAX_WAIT))
        elif tournament.is_scheduled or not elimination(tournament, member.player_id):
            (absent_from if tournament.is_running else to_check_in).append(tournament)
            waits.append(WHILE_SHOWN)
    called = []
    if member.is_organizer:
        called = list(calls.unanswered().filter(at__gt=now - calls.CALL_TIMEOUT)[:1])
    waits += [WHILE_SHOWN] * len(called)
    return Reminders(to_check_in, absent_from, called, min(waits, default=None))


def _unsettled(player_id: int) -> QuerySet[Tournament]:
    """Return the tournaments in which the player must check in, is away, or awaits a result."""
    own = {"tournament": OuterRef("pk"), "player": player_id}
    entry = Entry.objects.filter(**own, retired_at=None, is_disqualified=False)
    uncollected = Placing.objects.filter(
        entry__tournament=OuterRef("pk"),
        entry__player=player_id,
        match__finished_at=None,
        match__table__closed_at__isnull=False,
    )
    unchecked = Exists(entry.filter(is_checked_in=False)) | Exists(
        WaitingListEntry.objects.filter(**own, is_checked_in=False)
    )
    before = Q(unchecked, status=Tournament.Status.SCHEDULED, check_in_minutes__isnull=False)
    is_away = Exists(entry.filter(is_away=True))
    during = Q(is_away | Exists(uncollected), status=Tournament.Status.RUNNING)
    return Tournament.objects.filter(before | during).order_by("starts_at")


def _is_away(tournament: Tournament, player_id: int) -> bool:
    entry = tournament.entries.filter(player=player_id, retired_at=None, is_disqualified=False)
    return entry.filter(is_away=True).exists()
