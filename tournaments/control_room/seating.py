"""The organizer's actions on a round's seating: release it, swap two players, or draw again."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from core.errors import Refusal
from games.rules.hand import MIN_PLAYERS
from tournaments.audit import Action, is_repeat, record, round_name
from tournaments.control_room.preconditions import check_not_paused
from tournaments.formats.round_robin import RoundRobin
from tournaments.locking import check_running, locked, running, save_and_publish
from tournaments.models import Match, Placing, Plan, Round, Tournament
from tournaments.rounds import bulk_actions, draws
from tournaments.rounds.bulk_actions import Kind


def held_round(tournament: Tournament) -> Round | None:
    """Return the round that has been drawn and waits for the organizer to release it, if any."""
    return Round.ever_drawn.filter(tournament=tournament, status=Round.Status.HELD).first()


def is_out_of_date(tournament: Tournament, held: Round) -> bool:
    """Whether somebody has come or gone, or a ruling was made, since it was drawn."""
    return held.drawn_from != draws.inputs_digest(tournament, draws.free_to_play(tournament))


def swappable(round_: Round) -> QuerySet[Placing]:
    """Return the placings that may be swapped. A bracket has none, since its tables are earned."""
    seated = Placing.ever_drawn.filter(round=round_, match__advancing=None).exclude(entry=None)
    return seated.select_related("player", "match")


def release(round_: Round, by: Member) -> None:
    """Release a held round. `progress.advance` then opens its tables."""
    with running(round_.tournament_id) as tournament:
        round_.refresh_from_db()
        if round_.status == Round.Status.RELEASED:
            return
        _check_held(round_)
        check_not_paused(tournament)
        draws.lock_players(tournament)
        if is_out_of_date(tournament, round_):
            message = _("The players or the standings have changed since the draw. Draw again.")
            raise Refusal("out_of_date", message)
        draws.release(tournament, round_)
        record(tournament, by, Action.RELEASE, round_name(round_.number))
        save_and_publish(tournament)


def swap(round_: Round, one_id: int, other_id: int, by: Member, token: str) -> None:
    """Swap the chairs of two players, given by id, in a held round."""
    with locked(round_.tournament_id) as tournament:
        if is_repeat(by, Action.SWAP, token):
            return
        check_running(tournament)
        round_.refresh_from_db()
        _check_held(round_)
        if not swappable(round_).exists():
            raise Refusal("in_bracket", _("Tables in a bracket are earned, and cannot be swapped."))
        pair = list(swappable(round_).filter(player__in=[one_id, other_id]))
        if len(pair) != 2:
            raise Refusal("not_two_players", _("Choose two different players."))
        one, other = pair
        one.match, other.match = other.match, one.match
        one.chair, other.chair = other.chair, one.chair
        Placing.ever_drawn.bulk_update(pair, ["match", "chair"])
        names = f"{one.player.shown_name} ↔ {other.player.shown_name}"
        record(tournament, by, Action.SWAP, round_name(round_.number), names, token=token)
        save_and_publish(tournament)


def redraw(round_: Round, reason: str, by: Member) -> None:
    """Void a round that is held or in play. `progress.advance` then draws it again."""
    with running(round_.tournament_id) as tournament:
        round_.refresh_from_db()
        if round_.status == Round.Status.VOID:
            return
        if round_.finished_at:
            raise Refusal("round_over", _("That round is over, and cannot be drawn again."))
        if round_.status == Round.Status.RELEASED:
            # These players were present at the draw. Whatever spoilt the round may have marked them
            # as away.
            tournament.entries.filter(placings__round=round_).update(is_away=False)
            if len(draws.free_to_play(tournament)) < MIN_PLAYERS:
                message = _("Too few are free to play it again. Mark those who are here as back.")
                raise Refusal("too_few_players", message)
        void(tournament, round_)
        if isinstance(tournament.format_rules, RoundRobin) and tournament.plan:
            # Drop the later rounds from the plan, or the redraw would repeat the same seating.
            tournament.round_count = tournament.round_count or len(tournament.plan.content)
            tournament.plan = Plan.of(tournament.plan.content[: tournament.round_number])
        record(tournament, by, Action.REDRAW, round_name(round_.number), reason=reason)
        save_and_publish(tournament)


def void(tournament: Tournament, round_: Round) -> None:
    """Put the tournament back to before this draw, deleting nothing. The caller saves it.

    The next draw works out the number of rounds again.
    """
    now, was_released = timezone.now(), round_.status == Round.Status.RELEASED
    if was_released:
        bulk_actions.stop_play(tournament, round_)
        bulk_actions.at_tables(tournament, Kind.VOID, round_)
    Match.ever_drawn.filter(round=round_, finished_at=None).update(finished_at=now)
    round_.status, round_.finished_at = Round.Status.VOID, now
    round_.save(update_fields=["status", "finished_at"])
    if was_released:
        before = tournament.rounds.filter(number=round_.number - 1).first()
        tournament.round_number = round_.number - 1
        tournament.plan = before.plan if before else None
    tournament.is_previewing, tournament.drawing_until = False, None
    tournament.next_round_at, tournament.due_at = tournament.clock_time, now


def _check_held(round_: Round) -> None:
    if round_.status != Round.Status.HELD:
        raise Refusal("not_held", _("That seating is no longer waiting for you."))
