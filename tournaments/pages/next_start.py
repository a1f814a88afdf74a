"""Finds when a tournament will next seat a member, taking them from any casual table."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Member
from games.engine.clocks import ms_between
from tournaments.models import Tournament
from tournaments.pages.entry_panel import elimination

WARNING_MS = 3 * 60 * 1000


@dataclass(frozen=True)
class NextSeating:
    tournament: Tournament
    at: datetime

    @property
    def in_ms(self) -> int:
        return ms_between(timezone.now(), self.at)

    @property
    def warn_in_ms(self) -> int:
        return self.in_ms - WARNING_MS


def next_seating(member: Member) -> NextSeating | None:
    by_itself = Q(status=Tournament.Status.SCHEDULED, start_by_hand=False)
    timed = Tournament.objects.filter(by_itself | Q(next_round_at__isnull=False, paused_at=None))
    to_be_seated = member.player.entries.filter(
        retired_at=None, is_disqualified=False, is_away=False, tournament=OuterRef("pk")
    )
    theirs = timed.filter(Exists(to_be_seated), is_in_person=False)
    for tournament in theirs.annotate(at=Coalesce("next_round_at", "starts_at")).order_by("at"):
        if tournament.is_scheduled or not elimination(tournament, member.player_id):
            return NextSeating(tournament, tournament.at)
    return None
