"""Turn clocks: a player has a fixed time for each turn, and then draws on their time bank."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine import lock_waits
from games.engine.live import LiveTable
from games.models import Seat, Table
from games.models.web_processes import served_until

MILLISECOND = timedelta(milliseconds=1)
RETURN_GRACE_MS = 10_000
PAGE_LOAD_MS = 5000
CONTRIBUTION_WAIT_MS = 1000
"""The time that a page needs to send its randomness after it first sees a table's commitment."""
HURRIED_TURN_SECONDS = 5
OUTAGE_THRESHOLD = timedelta(seconds=10)
"""A sweep or a web process that is silent for longer than this counts as having been down."""


class TimeLeft(NamedTuple):
    turn_ms: int
    """This exceeds a whole turn during the pause before the clock starts."""
    time_bank_ms: int


def ms_between(start: datetime, end: datetime) -> int:
    return (end - start) // MILLISECOND


def start_turn(live: LiveTable, pause_ms: int = 0) -> None:
    """Set the deadline of the seat to move. It never depends on the cards, or timing would tell.

    The turn starts `pause_ms` from now. A negative pause keeps that much of the turn as used.
    """
    table, seat = live.table, live.to_move
    assert seat is not None
    player = seat.player
    if player.is_house_bot:
        # In practice, a bot that leads does its thinking while the last trick is still shown.
        thought_ms = max(0, pause_ms) if table.is_practice else 0
        allowed_ms = max(0, table.bot_pause_ms - thought_ms)
    elif seat.is_away:
        allowed_ms = 0
    else:
        allowed_ms = table.turn_seconds * 1000 + seat.time_bank_ms
    table.turn_started_at = live.clock_time + pause_ms * MILLISECOND
    table.due_at = table.turn_started_at + allowed_ms * MILLISECOND
    table.awaits_expert = player.bot_level == "expert"


def start_pause(live: LiveTable, pause_ms: int) -> None:
    """Begin a pause in which nobody is to move. It ends with the next deal or the close."""
    live.table.turn_started_at, live.table.awaits_expert = None, False
    live.table.due_at = live.clock_time + pause_ms * MILLISECOND
    # After an outage this also drops earlier taps, whose players may not have reconnected yet.
    for seat in live.seated:
        seat.is_ready = False


def wait_for_first_deal(table: Table, seats: Iterable[Seat]) -> int:
    """Return the milliseconds until the first deal.

    Players get time to send their randomness, but the deal does not wait for any that is late.
    """
    if table.kind == Table.Kind.PRACTICE:  # its player is already loading the page
        return PAGE_LOAD_MS
    people = [seat for seat in seats if not seat.player.is_house_bot]
    wait_ms = table.arrival_seconds * 1000
    if all(seat.has_arrived for seat in people):
        wait_ms = min(wait_ms, CONTRIBUTION_WAIT_MS) if people else 0
    return max(table.hand_pause_ms, wait_ms)


def pause_for_gorb_at_deal(live: LiveTable) -> int:
    """Return the milliseconds to add to the pause after a hand that ended as it was dealt.

    Players have yet to take in the deal, and their pages to send randomness for the next one.
    """
    return max(live.table.trick_pause_ms, CONTRIBUTION_WAIT_MS if live.people else 0)


def deal_practice_sooner(live: LiveTable, wait_ms: int) -> None:
    """Bring a practice table's first deal forward, now that its only player has connected."""
    table, due_at = live.table, live.now + wait_ms * MILLISECOND
    is_waiting = table.kind == Table.Kind.PRACTICE and not live.hand
    if is_waiting and table.due_at and table.due_at > due_at:
        table.due_at, live.changed = due_at, True


def set_cap(live: LiveTable) -> None:
    """Start counting towards the time cap, if the table has one."""
    if minutes := live.table.time_cap_minutes:
        live.table.cap_at = live.now + timedelta(minutes=minutes)


def postpone_cap(live: LiveTable) -> None:
    """Postpone the time cap by the longest that an outage in this turn or pause can have lasted."""
    table = live.table
    if table.cap_at:
        table.cap_at += max(
            timedelta(), live.now - (table.turn_started_at or table.due_at or live.now)
        )


def hurry_if_capped(live: LiveTable) -> None:
    """Shorten the clocks once the time cap has passed.

    This is called only between turns, so that nobody loses time that they were counting on.
    """
    table = live.table
    if table.cap_at and table.cap_at <= live.now and not table.is_hurried:
        table.is_hurried, table.turn_seconds = True, min(table.turn_seconds, HURRIED_TURN_SECONDS)
        for seat in live.seated:
            seat.time_bank_ms = 0


def stop(live: LiveTable) -> None:
    """Stop the clocks until a player reconnects or the table's `drop_pause_seconds` run out."""
    table = live.table
    allowed_ms = table.drop_pause_seconds * 1000 - table.deserted_ms
    is_running = live.hand and not (table.closed_at or table.idle_since or table.is_held)
    if allowed_ms > 0 and is_running and not (table.deserted_at or table.paused_at):
        table.deserted_at, table.due_at = live.now, live.now + allowed_ms * MILLISECOND
        live.changed = True


def resume(live: LiveTable, at: datetime | None = None) -> None:
    """Restart clocks that `stop` has stopped. The stop ends `at` that moment, or else now."""
    table = live.table
    if table.deserted_at is None:
        return
    ended_at = at or live.now
    # Some grace is due: the drop was noticed late, and the others will not be back at once.
    lone_wait = len(live.people) == 1 and live.to_move not in live.people
    grace_ms = 0 if lone_wait else RETURN_GRACE_MS
    table.deserted_ms += max(0, ms_between(table.deserted_at, ended_at)) + grace_ms
    if table.cap_at:
        table.cap_at += ended_at - table.deserted_at
    if table.turn_started_at:
        start_turn(live, grace_ms - ms_between(table.turn_started_at, table.deserted_at))
    else:
        start_pause(live, max(grace_ms, table.hand_pause_ms))
    table.deserted_at, live.changed = None, True


def mark_away(live: LiveTable, seat: Seat) -> None:
    """Mark a seat as away, so that the clock moves for it at once whenever its turn comes."""
    seat.timeouts_in_a_row = Seat.TIMEOUTS_UNTIL_AWAY
    resume(live)
    if live.to_move == seat:
        start_turn(live)
    live.changed = True


def mark_back(live: LiveTable, seat: Seat) -> None:
    """Give an away player their seat back, with a whole turn if they are to move."""
    if seat.is_away:
        seat.timeouts_in_a_row = 0
        resume(live)
        if live.to_move == seat:
            start_turn(live)
        live.changed = True


def charge(live: LiveTable) -> None:
    """Charge the seat to move for any time beyond its turn, from its time bank."""
    seat, due_at, started_at = live.to_move, live.table.due_at, live.table.turn_started_at
    assert seat is not None
    assert due_at is not None
    assert started_at is not None
    if live.now <= due_at and (live.now - started_at).total_seconds() <= live.table.turn_seconds:
        return
    if seat.player.is_house_bot or seat.is_away:  # no clock runs: any delay was the server's
        return
    if live.now - due_at > OUTAGE_THRESHOLD:
        # The club was down, and this move has come before the clocks were restarted.
        postpone_cap(live)
    elif time_left(live).time_bank_ms < seat.time_bank_ms:
        if lock_waits.delayed_this_turn(live.table):
            return
        # Charge only up to where every web process is known to have served. The time since may
        # turn out to be an outage that held this move up.
        until = min(served_until().values(), default=live.now)
        seat.time_bank_ms = time_left(live, min(until, live.clock_time)).time_bank_ms


def time_left(live: LiveTable, at: datetime | None = None) -> TimeLeft:
    """Return the time left to the seat to move, now or `at` another moment."""
    table, seat = live.table, live.to_move
    assert seat is not None
    assert table.turn_started_at is not None
    turn_ms = table.turn_seconds * 1000 - ms_between(
        table.turn_started_at, table.deserted_at or at or live.clock_time
    )
    return TimeLeft(max(0, turn_ms), max(0, seat.time_bank_ms + min(0, turn_ms)))
