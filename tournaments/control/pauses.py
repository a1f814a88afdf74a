"""Pausing one table, or a whole event with its break and its next round."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from games import directing
from tournaments.audit import Deed, record
from tournaments.changes import running, save_and_publish
from tournaments.control.deeds import check_not_paused, each_table, in_play
from tournaments.models import Match, Tournament


def pause(tournament_id: int, by: Member, match: Match | None = None) -> None:
    with running(tournament_id) as tournament:
        changed = [directing.pause(live) for live in each_table(in_play(tournament, match))]
        if match is None and not tournament.paused_at:
            tournament.paused_at = timezone.now()
        elif not any(changed):
            return
        record(tournament, by, Deed.PAUSE, match=match)
        save_and_publish(tournament)


def resume(tournament_id: int, by: Member, match: Match | None = None) -> None:
    """Resuming all includes the tables that were paused one by one."""
    with running(tournament_id) as tournament:
        if match:
            check_not_paused(tournament)
        changed = [directing.resume(live) for live in each_table(in_play(tournament, match))]
        if not (any(changed) or tournament.paused_at):
            return
        _give_back_the_pause(tournament)
        tournament.due_at = timezone.now()
        record(tournament, by, Deed.RESUME, match=match)
        save_and_publish(tournament)


def _give_back_the_pause(tournament: Tournament) -> None:
    lost = timezone.now() - tournament.clock_time
    if tournament.paused_at and tournament.next_round_at:
        tournament.next_round_at += lost
    elif tournament.paused_at:
        lost_ms = lost // timedelta(milliseconds=1)
        tournament.rounds.filter(finished_at=None).update(paused_ms=F("paused_ms") + lost_ms)
    tournament.paused_at = None
