"""What an organizer or a tournament does to a table: pausing it, adding time, voiding it."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine import attendance, clocks
from games.engine.changes import changing
from games.engine.live import LiveTable
from games.lifecycle import closing
from games.models import Seat, Table

RESUME_GRACE = timedelta(seconds=3)
"""The time that players get to find their place again after a pause."""


def lock(tables: QuerySet[Table]) -> list[int]:
    """Lock the tables in order of id, which prevents deadlocks, and return their ids."""
    in_order = tables.select_for_update(no_key=True, of=["self"]).order_by("pk")
    return list(in_order.values_list("pk", flat=True))


def freeze(tables: QuerySet[Table]) -> bool:
    """Pause any number of tables in one statement, and return whether any was running.

    Nothing is pushed to the players, so each table must then be given to `pause` or be closed.
    """
    running = Table.objects.filter(pk__in=lock(tables.filter(closed_at=None, paused_at=None)))
    return bool(running.update(paused_at=timezone.now(), version=F("version") + 1))


def pause(live: LiveTable) -> None:
    """Pause a table. Its deadlines stay as they are until `resume` moves them on."""
    # A stop for a lost network ends where the pause began, so the pause uses none of its time.
    clocks.resume(live, at=live.clock_time)
    live.table.paused_at, live.changed = live.clock_time, True


def resume(live: LiveTable) -> None:
    """End a pause, and move every deadline on by its length."""
    table = live.table
    if not table.paused_at:
        return
    lost = live.now - table.paused_at + RESUME_GRACE
    table.turn_started_at = table.turn_started_at and table.turn_started_at + lost
    table.due_at = table.due_at and table.due_at + lost
    table.cap_at = table.cap_at and table.cap_at + lost
    table.paused_at, live.changed = None, True
    attendance.stop_if_deserted(live)  # phones may have disconnected during a long pause


def add_time(live: LiveTable, minutes: int, turn_seconds: int) -> None:
    """Add minutes to every time bank and to the time cap.

    If the cap had already shortened the turns, they go back to `turn_seconds`.
    """
    table, extra = live.table, timedelta(minutes=minutes)
    table.added_minutes += minutes
    for seat in live.seated:
        seat.time_bank_ms += extra // clocks.MILLISECOND
    if table.cap_at:
        table.cap_at = max(table.cap_at, table.deserted_at or live.clock_time) + extra
        table.is_hurried, table.turn_seconds = False, turn_seconds
    elif table.time_cap_minutes:  # the cap has not started, as nothing has been dealt
        table.time_cap_minutes += minutes
    if table.turn_started_at and not table.deserted_at:
        clocks.start_turn(live, clocks.ms_between(live.clock_time, table.turn_started_at))
    live.changed = True


def call_last_rotation(live: LiveTable) -> None:
    """Make the current rotation the last. It is finished, so that everybody deals equally often."""
    table = live.table
    if not table.is_in_last_rotation:
        table.rotations, table.is_cut_short, live.changed = table.rotation_number, True, True


def announce(live: LiveTable, text: str) -> None:
    """Show an organizer's announcement at the table."""
    live.table.announcement, live.changed = text, True
    live.table.announcement_number += 1


def void(live: LiveTable) -> None:
    """Close a table and mark its play as void. A hand in play stays unfinished and hidden."""
    if not live.table.closed_at:
        closing.close(live)
    live.table.is_void, live.changed = True, True


def stand_up(players: list[Player]) -> None:
    """Make players leave their casual and practice tables, because a tournament has called them.

    The clock finishes any hand that they are in. Each table returns the stack later by itself, so
    this moves no chips and locks only tables.
    """
    called = [player for player in players if not player.is_house_bot]  # a bot can play at both
    seats = Seat.objects.filter(player__in=called, left_at=None)
    elsewhere = seats.exclude(table__kind=Table.Kind.MATCH).order_by("table")
    for table_id, player_id in elsewhere.values_list("table", "player"):
        with changing(table_id) as live:
            for seat in live.seated:
                if seat.player_id == player_id and not live.table.closed_at:
                    seat.is_leaving = True
                    clocks.mark_away(live, seat)
                    if live.table.idle_since:
                        live.table.due_at = live.now
