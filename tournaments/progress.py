"""Moves a tournament on from what is stored, so a late, lost or doubled call does no harm."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.deadlines import GRACE
from games.rules.hand import MIN_PLAYERS
from tournaments import endings, rounds
from tournaments.changes import locked, save_and_announce
from tournaments.models import Round, Tournament

LOOK_AGAIN = timedelta(seconds=5)
"""How often the sweep looks at a round in play, in case word of a closed table was lost."""
MISSED = timedelta(minutes=10)
"""After a start was missed by this much the players may be gone, so the organizer decides."""


def due_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def advance(tournament_id: int) -> None:
    with locked(tournament_id) as tournament:
        if _advanced(tournament):
            save_and_announce(tournament)
        else:
            tournament.save(update_fields=["due_at"])


def put_off_after_outage(tournament_id: int) -> None:
    """Give pages time to reconnect before a round that fell due while the club was down."""
    with locked(tournament_id) as tournament:
        now = timezone.now()
        if tournament.due_at is None:
            return
        tournament.due_at = now + GRACE
        if tournament.is_scheduled and now - tournament.starts_at > MISSED:
            tournament.start_by_hand, tournament.due_at = True, None
        elif tournament.is_scheduled:
            tournament.starts_at = now + GRACE
        elif tournament.next_round_at:
            tournament.next_round_at = now + GRACE
        save_and_announce(tournament)


def begin(tournament: Tournament) -> None:
    tournament.status = Tournament.Status.RUNNING
    _start_round(tournament, 1)


def _advanced(tournament: Tournament) -> bool:
    if tournament.is_scheduled:
        if tournament.start_by_hand or tournament.starts_at > timezone.now():
            return False
        if tournament.still_playing().count() < tournament.min_players:
            endings.call_off_and_refund(tournament)
        else:
            begin(tournament)
        return True
    if not tournament.is_running:
        return False

    latest = tournament.rounds.latest("number")
    changed = latest.finished_at is None and _follow_round(tournament, latest)
    if tournament.next_round_at and tournament.next_round_at <= timezone.now():
        _start_round(tournament, latest.number + 1)
        return True
    return changed


def _follow_round(tournament: Tournament, round_: Round) -> bool:
    changed = rounds.collect_results(round_)
    if round_.matches.filter(finished_at=None).exists():
        tournament.due_at = timezone.now() + LOOK_AGAIN
        return changed
    round_.finished_at = timezone.now()
    round_.save(update_fields=["finished_at"])
    if round_.number >= tournament.round_count or _too_few_left(tournament):
        endings.pay_prizes(tournament)
    else:
        tournament.next_round_at = round_.finished_at + timedelta(seconds=tournament.break_seconds)
        tournament.due_at = tournament.next_round_at
    return True


def _start_round(tournament: Tournament, number: int) -> None:
    if _too_few_left(tournament):
        endings.pay_prizes(tournament)
        return
    rounds.seat_round(tournament, number)
    tournament.next_round_at = None
    tournament.due_at = timezone.now() + LOOK_AGAIN


def _too_few_left(tournament: Tournament) -> bool:
    return tournament.still_playing().count() < MIN_PLAYERS
