"""All that tournaments hear from tables, from members' accounts and from the club's settings."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Club, Member
from tournaments import tasks
from tournaments.entries import registration
from tournaments.models import Match
from tournaments.rounds import progress
from tournaments.schedule import recurring


def table_stopped(table_id: int, **_signal: object) -> None:
    """A round's last table gets an `advance` at once. The others' results share one a second."""
    own = Match.objects.filter(table=table_id, finished_at=None, round__tournament__ended_at=None)
    found = own.values_list(
        "round", "round__tournament", "round__tournament__due_at", "table__is_held"
    )
    for round_id, tournament_id, due_at, is_held in found:
        is_coming = due_at is not None and due_at <= timezone.now() + progress.RESULTS_INTERVAL
        playing = Match.objects.filter(
            round=round_id, finished_at=None, table__closed_at=None, table__is_held=False
        )
        if not ((is_held or is_coming) and playing.exists()):
            tasks.enqueue_advance_once(tournament_id)


def member_saved(instance: Member, **_signal: object) -> None:
    # After the commit, since a tournament is locked before a member. A start checks again.
    if not instance.is_active:
        transaction.on_commit(lambda: registration.withdraw_suspended(instance.player), robust=True)


def club_saved(instance: Club, **_signal: object) -> None:
    recurring.mark_due_for_zone(instance.time_zone)
