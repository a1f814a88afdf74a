"""All that tournaments hear from tables, from members' accounts and from the club's settings."""

from django.db import transaction

from accounts.models import Club, Member
from tournaments import entries, tasks
from tournaments.models import Match
from tournaments.schedule import recurring


def table_stopped(table_id: int, **_signal: object) -> None:
    for match in Match.objects.filter(table=table_id).select_related("round"):
        tasks.advance.delay(match.round.tournament_id)


def member_saved(instance: Member, **_signal: object) -> None:
    # After the commit, since a tournament is locked before a member. A start checks again.
    if not instance.is_active:
        transaction.on_commit(lambda: entries.withdraw_suspended(instance.player), robust=True)


def club_saved(instance: Club, **_signal: object) -> None:
    recurring.notice_zone(instance.time_zone)
