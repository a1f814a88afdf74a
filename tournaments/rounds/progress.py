"""Moves a tournament on: its start, each round's results and draw, and its finish.

`advance` works only from what is stored, so a late, lost or repeated call does no harm.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from core.db import writer
from games.engine.deadlines import OUTAGE_GRACE
from games.rules.hand import MIN_PLAYERS
from tournaments.entries import registration
from tournaments.locking import locked, save_and_publish, set_status
from tournaments.models import Round, Tournament, current_matches
from tournaments.rounds import bulk_actions, draws, endings, match_results, tables
from tournaments.rulings import calls
from tournaments.schedule import alarms, estimate, scheduling

Step = Callable[[], None]
"""Slow work that is done with no lock held."""

RESULTS_INTERVAL = timedelta(seconds=1)
"""How often results are collected while tables keep closing."""
POLL_INTERVAL = timedelta(seconds=5)
"""How often the sweep checks a round in play, in case a table's signal was lost."""
MISSED_START_TIMEOUT = timedelta(minutes=10)
"""A start that is this late waits for the organizer, since the players may have gone."""
LATE_CHECK_IN = timedelta(minutes=3)
"""The time given to check in after an outage, which may have covered the whole check-in."""
ABSENT_PLAYERS_TIMEOUT = timedelta(minutes=5)
"""How long a round that is short of players waits for absent ones to say that they are back."""


def due_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def affected_by_outage() -> QuerySet[Tournament]:
    """Return the tournaments that are overdue, and those whose check-in is about to close."""
    closing = Tournament.objects.filter(
        check_in_minutes__isnull=False,
        status=Tournament.Status.SCHEDULED,
        due_at__lte=timezone.now() + LATE_CHECK_IN,
    )
    return due_tournaments() | closing


def advance(tournament_id: int) -> None:
    """Do everything that is due. Call it outside a transaction, since a draw can take seconds.

    Services only set `due_at`, for the sweep. A view that should show the result at once calls
    this.
    """
    step = _do_short_work(tournament_id)
    while step:
        step()
        # More may be due now. A round of walkovers, for example, ends as soon as it is drawn.
        step = writer.write_in_queue(partial(_do_short_work, tournament_id))


def _do_short_work(tournament_id: int) -> Step | None:
    """Do the quick work that is due under the lock, and return the next slow step, if any."""
    with locked(tournament_id) as tournament:
        if tournament.bulk_actions.exists():
            return partial(bulk_actions.carry_out, tournament_id)
        before = tournament.status, tournament.is_short_of_players
        has_changed, step = _catch_up(tournament)
        step = step or _next_step(tournament)
        if has_changed or (tournament.status, tournament.is_short_of_players) != before:
            save_and_publish(tournament)
        else:
            tournament.save(update_fields=["due_at", "drawing_until"])
        return step


def postpone_after_outage(tournament_id: int) -> None:
    """Give pages time to reconnect before a start or a round that fell due in an outage."""
    with locked(tournament_id) as tournament:
        now = timezone.now()
        if tournament.due_at is None:
            return
        if not tournament.is_scheduled:
            tournament.due_at = now + OUTAGE_GRACE
            if tournament.next_round_at and not tournament.paused_at:
                # A break may have begun since it was found overdue.
                tournament.next_round_at = max(tournament.next_round_at, now + OUTAGE_GRACE)
        elif tournament.start_by_hand:
            return
        elif now - tournament.starts_at > MISSED_START_TIMEOUT:
            tournament.start_by_hand, tournament.due_at = True, None
        else:
            soonest = now + (LATE_CHECK_IN if tournament.check_in_minutes else OUTAGE_GRACE)
            tournament.starts_at = max(tournament.starts_at, soonest)
            scheduling.set_due_at(tournament)
        save_and_publish(tournament)
        alarms.set_alarm(tournament)


def begin(tournament: Tournament) -> bool:
    """Close the entries and, if enough are in, make the first round due. `advance` draws it."""
    registration.close(tournament)
    if tournament.still_playing().count() < tournament.min_players:
        return False
    registration.close_waiting_list(tournament)
    set_status(tournament, Tournament.Status.RUNNING)
    tournament.next_round_at = tournament.due_at = timezone.now()
    expected = tournament.still_playing().filter(is_away=False).count()
    draws.plan_rounds(tournament, estimate.round_count(tournament, expected))
    return True


def waits_for_other_tables(tournament: Tournament, free: int, busy: int) -> bool:
    """Whether the next round waits for `busy` players, who are at other tournaments' tables."""
    fewest = MIN_PLAYERS if tournament.round_number else tournament.min_players
    return busy > 0 and free < max(fewest, busy)


def _catch_up(tournament: Tournament) -> tuple[bool, Step | None]:
    """Start the tournament or check its round. Return whether it changed, and any next step."""
    if tournament.is_scheduled:
        has_changed = _start_if_due(tournament)
        return has_changed, _pause if tournament.is_cancelled else None
    if tournament.ended_at:
        tournament.due_at = None
    if tournament.ended_at or tournament.next_round_at:
        return False, None
    return _check_round(tournament, tournament.rounds.get(number=tournament.round_number))


def _pause() -> None:
    """The step between two transactions, when there is too much to do in one."""
    time.sleep(bulk_actions.STEP_PAUSE_SECONDS)


def _start_if_due(tournament: Tournament) -> bool:
    if tournament.start_by_hand or tournament.starts_at > timezone.now():
        was_due_at = tournament.due_at
        scheduling.set_due_at(tournament)
        return tournament.due_at != was_due_at  # the check-in has opened
    if timezone.now() - tournament.starts_at > MISSED_START_TIMEOUT:
        tournament.start_by_hand, tournament.due_at = True, None
    elif not begin(tournament):
        endings.call_off_and_refund(tournament)
    return True


def _check_round(tournament: Tournament, round_: Round) -> tuple[bool, Step | None]:
    if tables.release_next_deal(tournament, round_):
        tournament.due_at = timezone.now() + POLL_INTERVAL
        return False, _pause
    collected, was_due_at = match_results.collect(tournament, round_), tournament.due_at
    tournament.due_at = timezone.now() + (RESULTS_INTERVAL if collected else POLL_INTERVAL)
    step: Step | None = None
    if collected == match_results.BATCH_SIZE:
        step = _pause
    elif round_.matches.filter(finished_at=None).exists():
        if tables.any_waiting(tournament.pk):
            step = partial(tables.open_waiting, tournament)
            # It stays due, so that after a crash the rest are opened at once.
            tournament.due_at = min(tournament.due_at, was_due_at or tournament.due_at)
    elif tournament.format_rules.has_set_length:
        _end_round(tournament, round_, draws.length(tournament))
        return True, None
    else:
        step = partial(_count_rounds_and_end, tournament, round_)
    return bool(collected), step


def _count_rounds_and_end(seen: Tournament, round_: Round) -> None:
    length = draws.length(seen)
    with locked(seen.pk) as tournament:
        if tournament.version == seen.version:  # otherwise `advance` tries again
            _end_round(tournament, round_, length)
            tournament.due_at = timezone.now()
            save_and_publish(tournament)


def _end_round(tournament: Tournament, round_: Round, length: int) -> None:
    round_.finished_at = timezone.now()
    round_.save(update_fields=["finished_at"])
    draws.plan_rounds(tournament, length)
    # There is no break before the prizes, or after a round of walkovers alone, or when too few
    # players are left for another table.
    needs_break = (
        round_.number < tournament.rounds_planned
        and round_.matches.filter(is_walkover=False).exists()
        and tournament.still_playing().count() >= MIN_PLAYERS
    )
    rest = timedelta(seconds=tournament.break_seconds * needs_break)
    tournament.next_round_at = tournament.clock_time + rest


def _next_step(tournament: Tournament) -> Step | None:
    """Return the finish or the next draw, if it is due. A draw is claimed for this worker."""
    if tournament.next_round_at is None:
        return None
    if tournament.paused_at or tournament.is_previewing:  # only an organizer can move it on
        tournament.due_at = None
        return None
    now = timezone.now()
    waits = (tournament.next_round_at, tournament.drawing_until, calls.hold_ends_at(tournament))
    tournament.due_at = max(moment for moment in waits if moment)
    if tournament.due_at > now:
        return None
    if tournament.is_played_out:
        tournament.due_at = now + POLL_INTERVAL
        return partial(_finish, tournament)
    free = draws.free_to_play(tournament)
    tournament.is_short_of_players = _waits_for_players(tournament, len(free))
    if tournament.is_short_of_players:
        tournament.due_at = now + POLL_INTERVAL
        return None
    tournament.due_at = tournament.drawing_until = now + draws.DRAW_TIMEOUT
    return partial(_draw, tournament, free)


def _waits_for_players(tournament: Tournament, free: int) -> bool:
    """Whether the round waits for players who are at other tables, or who were absent."""
    assert tournament.next_round_at is not None
    busy = draws.playing_elsewhere(tournament).filter(is_away=False).count()
    if waits_for_other_tables(tournament, free, busy):
        return True
    if free >= MIN_PLAYERS or tournament.still_playing().count() < MIN_PLAYERS:
        return False
    # Wait only once: a round of walkovers has already waited.
    was_played = current_matches(tournament).filter(is_walkover=False).exists()
    return was_played and timezone.now() < tournament.next_round_at + ABSENT_PLAYERS_TIMEOUT


def _draw(claimed: Tournament, free: dict[int, int]) -> None:
    drawn, rounds = draws.draw(claimed, free)
    if drawn is None:
        _finish(claimed, free, rounds)
        return
    with locked(claimed.pk) as tournament:
        if _end_claim(tournament, claimed, free):
            draws.store(tournament, drawn, rounds, free)
            if tournament.is_previewing or tournament.is_in_person:
                save_and_publish(tournament)
            else:
                tournament.save()  # its pages are told once the tables are open


def _finish(seen: Tournament, free: dict[int, int] | None = None, rounds: int = 0) -> None:
    """Finish after the last round, or after a draw among `free` found no round to play.

    In the second case, `rounds` is the tournament's length according to that draw.
    """
    results = endings.final_results(seen)
    with locked(seen.pk) as tournament:
        if free is None:
            is_over = tournament.is_played_out and not _organizer_intervened(tournament, seen)
        else:
            is_over = _end_claim(tournament, seen, free)
        if is_over:
            draws.plan_rounds(tournament, rounds or tournament.rounds_planned)
            endings.finish(tournament, results)
            save_and_publish(tournament)


def _end_claim(tournament: Tournament, claimed: Tournament, free: dict[int, int]) -> bool:
    """End the claim on a draw, and return whether the draw is still valid.

    If it is, the caller saves the tournament.
    """
    is_drawn = tournament.round_number != claimed.round_number or tournament.is_previewing
    if is_drawn or not tournament.is_running:
        return False
    tournament.drawing_until, tournament.due_at = None, timezone.now()
    draws.lock_players(tournament)
    if _organizer_intervened(tournament, claimed) or draws.free_to_play(tournament) != free:
        tournament.save()  # it is due, so it will be drawn again
        return False
    return True


def _organizer_intervened(tournament: Tournament, seen: Tournament) -> bool:
    """Whether an organizer has changed the timing since `seen` was read, or has been called."""
    return _timing(tournament) != _timing(seen) or calls.hold_ends_at(tournament) is not None


def _timing(tournament: Tournament) -> tuple[object, ...]:
    return tournament.paused_at, tournament.next_round_at, tournament.round_count
