"""Pauses and resumes one table, or a whole tournament with its break and its next round."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from tournaments.audit import Action, record
from tournaments.control_room.preconditions import check_not_paused, check_playing, in_play
from tournaments.locking import running, save_and_publish
from tournaments.models import Match, Tournament
from tournaments.rounds import bulk_actions
from tournaments.rounds.bulk_actions import Kind


def pause(tournament_id: int, by: Member, match: Match | None = None) -> None:
    with running(tournament_id) as tournament:
        check_playing(tournament, match)
        if was_running := bulk_actions.stop_play(tournament, match=match):
            bulk_actions.at_tables(tournament, Kind.PAUSE, match=match)
        if match is None and not tournament.paused_at:
            tournament.paused_at = timezone.now()
        elif not was_running:
            return
        record(tournament, by, Action.PAUSE, match=match)
        save_and_publish(tournament)


def resume(tournament_id: int, by: Member, match: Match | None = None) -> None:
    """Resume one table or the whole tournament, including tables that were paused singly."""
    with running(tournament_id) as tournament:
        if match:
            check_not_paused(tournament)
        any_paused = in_play(tournament, match).exclude(paused_at=None).exists()
        last = tournament.bulk_actions.last()
        is_under_way = last is not None and (last.kind, last.match) == (Kind.RESUME, match)
        if not (tournament.paused_at or (any_paused and not is_under_way)):
            return
        bulk_actions.at_tables(tournament, Kind.RESUME, match=match)
        _give_back_the_pause(tournament)
        tournament.due_at = timezone.now()
        record(tournament, by, Action.RESUME, match=match)
        save_and_publish(tournament)


def _give_back_the_pause(tournament: Tournament) -> None:
    """End the tournament's pause, and add its length to the break or to the round's clock."""
    lost = timezone.now() - tournament.clock_time
    if tournament.paused_at and tournament.next_round_at:
        tournament.next_round_at += lost
    elif tournament.paused_at:
        lost_ms = lost // timedelta(milliseconds=1)
        tournament.rounds.filter(finished_at=None).update(paused_ms=F("paused_ms") + lost_ms)
    tournament.paused_at = None
