"""Turn clocks: seconds for each turn, then the seat's time bank."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.live import LiveTable

MILLISECOND = timedelta(milliseconds=1)


class TimeLeft(NamedTuple):
    turn_ms: int
    """More than a whole turn while the clock has yet to start."""
    bank_ms: int


def ms_between(start: datetime, end: datetime) -> int:
    return (end - start) // MILLISECOND


def start_turn(live: LiveTable, pause_ms: int = 0) -> None:
    """Set the deadline of the seat to move. It never depends on the cards: timing would tell."""
    table, seat = live.table, live.to_move
    assert seat is not None
    if seat.player.is_bot:
        allowed_ms = table.bot_pause_ms
    elif seat.is_away:
        allowed_ms = 0
    else:
        allowed_ms = table.turn_seconds * 1000 + seat.time_bank_ms
    table.turn_started_at = live.now + pause_ms * MILLISECOND
    table.due_at = table.turn_started_at + allowed_ms * MILLISECOND


def start_pause(live: LiveTable, pause_ms: int) -> None:
    """Nobody is to move until the next deal, or the close."""
    live.table.turn_started_at = None
    live.table.due_at = live.now + pause_ms * MILLISECOND


def time_left(live: LiveTable) -> TimeLeft:
    table, seat = live.table, live.to_move
    assert seat is not None
    assert table.turn_started_at is not None
    turn_ms = table.turn_seconds * 1000 - ms_between(table.turn_started_at, live.now)
    return TimeLeft(max(0, turn_ms), max(0, seat.time_bank_ms + min(0, turn_ms)))
