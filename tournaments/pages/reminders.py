"""What a member must do to keep their place in a tournament, whatever page they are on."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from tournaments.models import Call, Entry, Placing, Tournament, WaitingListEntry
from tournaments.pages.entry_panel import elimination
from tournaments.rulings import calls

RESULT_DUE = timedelta(seconds=1)
"""An absence is recorded a moment after its table closes."""
WHILE_SHOWN = timedelta(minutes=1)
"""It may be answered on another device, or the tournament may go on without them."""
LONGEST_WAIT = timedelta(minutes=15)
"""The organizer may move the start."""


@dataclass(frozen=True)
class Reminders:
    to_check_in: list[Tournament]
    absent_from: list[Tournament]
    calls: list[Call]
    """For an organizer, who may be at a table of her own."""
    look_again_in: timedelta | None

    @property
    def look_again_in_ms(self) -> int | None:
        wait = self.look_again_in
        return wait // timedelta(milliseconds=1) + 1 if wait else None


def reminders(member: Member, besides: int | None = None) -> Reminders:
    """In one query, another for an organizer, and one for each running tournament that it finds.

    A tournament's own page says all this itself, and names it as `besides`.
    """
    to_check_in, absent_from, waits = list[Tournament](), list[Tournament](), list[timedelta]()
    now = timezone.now()
    for tournament in _unsettled(member.player_id):
        if tournament.pk == besides:
            continue
        if tournament.is_running and not _is_away(tournament, member.player_id):
            waits.append(RESULT_DUE)
        elif tournament.is_scheduled and (opens := tournament.check_in_at) and opens > now:
            waits.append(min(opens - now, LONGEST_WAIT))
        elif tournament.is_scheduled or not elimination(tournament, member.player_id):
            (absent_from if tournament.is_running else to_check_in).append(tournament)
            waits.append(WHILE_SHOWN)
    called = []
    if member.is_organizer:
        called = list(calls.unanswered().filter(at__gt=now - calls.CALL_TIMEOUT)[:1])
    waits += [WHILE_SHOWN] * len(called)
    return Reminders(to_check_in, absent_from, called, min(waits, default=None))


def _unsettled(player_id: int) -> QuerySet[Tournament]:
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
