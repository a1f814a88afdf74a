"""What happens at a table when its deadline passes. Meeting one late or twice is harmless."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from core import metrics
from core.db import writer
from games import chance
from games.bots import BOTS
from games.engine import clocks, expert_moves, hands, lock_waits
from games.engine.changes import committed, step
from games.engine.live import LiveTable
from games.fairness import commitments
from games.lifecycle import between_hands, closing
from games.models import Mover, Table
from games.rules.table import default_action

OUTAGE_GRACE = timedelta(seconds=20)
"""The time that pages get to reconnect after an outage, before clocks run again."""
SHORT_OUTAGE_GRACE = timedelta(seconds=5)
"""The same after a short outage. A page tries to reconnect at least every four seconds."""
MAX_TIMER_DELAY = timedelta(seconds=1)
"""A timer that fires later than this leaves its table to the sweep, which knows about outages."""


def due_tables(by: datetime | None = None) -> QuerySet[Table]:
    return Table.objects.filter(due_at__lte=by or timezone.now(), paused_at=None).order_by("due_at")


def _read_deals(lives: list[LiveTable]) -> None:
    commitments.read_next_deals([live for live in lives if not live.to_move])


@step(read_ahead=_read_deals)
def meet_deadline(live: LiveTable, served_until: datetime | None = None) -> bool:
    """Do what is due at the table, and return whether anything was done.

    No person is timed out by a deadline later than `served_until`, the moment up to which the web
    processes are known to have been taking moves.
    """
    if live.table.due_at is None or live.table.due_at > live.now or live.table.paused_at:
        return False
    if served_until and live.table.due_at > served_until and _waits_on_a_person(live):
        return False
    if _waits_on_a_person(live) and lock_waits.delayed_this_turn(live.table):
        _restart(live)
        return False
    return _meet(live)


@receiver(committed)
def _set_timers(lives: list[LiveTable], **_signal: object) -> None:
    """Set a timer for each table's next deal or bot's move. If it is lost, the sweep acts."""
    for live in lives:
        table = live.table
        if _waits_on_a_person(live):
            continue
        if table.due_at and not (table.paused_at or table.deserted_at or table.idle_since):
            wait = (table.due_at - live.now).total_seconds()
            writer.submit_later(wait, _on_timer.later(table.id, table.version))


@step(read_ahead=_read_deals)
def _on_timer(live: LiveTable, version: int) -> None:
    """Meet the deadline that a timer was set for, unless the table has changed since."""
    due_at = live.table.due_at
    if live.table.version == version and due_at and due_at <= live.now <= due_at + MAX_TIMER_DELAY:
        _meet(live)


def _meet(live: LiveTable) -> bool:
    assert live.table.due_at is not None
    lateness = live.now - live.table.due_at
    if live.table.is_practice and _waits_on_a_person(live):
        closing.close(live)  # no clock plays here, and its only player has gone
    elif live.table.deserted_at:
        clocks.resume(live)
    elif live.to_move:
        if not _move_for_seat(live):
            return False
    else:
        between_hands.end_pause(live)
    metrics.LATENESS_SECONDS.observe(lateness.total_seconds())
    return True


@step()
def give_time_back(live: LiveTable, lost: timedelta) -> None:
    """Extend the current turn by the length of a short outage, up to a fresh turn at most."""
    table = live.table
    if table.paused_at or not (table.turn_started_at and _waits_on_a_person(live)):
        return
    fresh = (table.deserted_at or live.now) + SHORT_OUTAGE_GRACE
    shift = min(lost + SHORT_OUTAGE_GRACE, fresh - table.turn_started_at)
    if table.due_at and shift > timedelta():
        table.turn_started_at += shift
        # At a deserted table, `due_at` is the end of the stop, and the cap is already waiting.
        if not table.deserted_at:
            table.due_at += shift
            table.cap_at = table.cap_at and table.cap_at + min(lost, shift)
        live.changed = True


@step()
def restart_clock(live: LiveTable) -> None:
    """Start the current turn or pause afresh, so that a long outage costs nobody time."""
    if live.table.due_at and not live.table.paused_at and live.people:
        _restart(live)


def _restart(live: LiveTable) -> None:
    table = live.table
    clocks.postpone_cap(live)
    was_deserted, table.deserted_at = table.deserted_at is not None, None
    grace_ms = OUTAGE_GRACE // clocks.MILLISECOND
    if live.to_move:
        clocks.start_turn(live, grace_ms)
    elif live.hand or table.is_casual:
        clocks.start_pause(live, grace_ms)
    else:
        wait_ms = clocks.wait_for_first_deal(table, live.seated)
        clocks.start_pause(live, max(grace_ms, wait_ms))
    if was_deserted:  # stop again now, since no socket is left whose closing would do it
        clocks.stop(live)
    live.changed = True


def _waits_on_a_person(live: LiveTable) -> bool:
    seat = live.to_move
    return seat is not None and not (seat.player.is_house_bot or seat.is_away)


def _move_for_seat(live: LiveTable) -> bool:
    """Move for a bot or a timed-out player. Return False if an expert is still thinking."""
    assert live.to_move is not None
    player, sight = live.to_move.player, live.sight_to_move
    if not player.is_house_bot:
        hands.apply_action(live, default_action(sight), Mover.CLOCK)
    elif not live.table.awaits_expert:
        hands.apply_action(live, BOTS[player.bot_level](sight, chance.source()), Mover.BOT)
    elif action := expert_moves.choice(live):
        hands.apply_action(live, action, Mover.BOT)
    else:
        return False
    return True
