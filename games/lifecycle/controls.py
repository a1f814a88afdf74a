"""What an organizer does to a table."""

from dataclasses import replace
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
"""For the players to find their place again."""


def lock(tables: QuerySet[Table]) -> list[int]:
    """In the agreed order. Returns their ids."""
    in_order = tables.select_for_update(no_key=True, of=["self"]).order_by("pk")
    return list(in_order.values_list("pk", flat=True))


def freeze(tables: QuerySet[Table]) -> bool:
    """Pause any number of tables at one instant. Returns whether any was running.

    Their players are not told: `pause`, or a close, must follow at each.
    """
    running = Table.objects.filter(pk__in=lock(tables.filter(closed_at=None, paused_at=None)))
    return bool(running.update(paused_at=timezone.now(), version=F("version") + 1))


def pause(live: LiveTable) -> None:
    """Its deadlines stay as they are, and are moved on by the length of the pause when it ends."""
    # A stop for a lost network ends where the pause began, or its allowance would run down.
    clocks.resume(replace(live, now=live.clock_time))
    live.table.paused_at, live.changed = live.clock_time, True


def resume(live: LiveTable) -> None:
    table = live.table
    if not table.paused_at:
        return
    lost = live.now - table.paused_at + RESUME_GRACE
    table.turn_started_at = table.turn_started_at and table.turn_started_at + lost
    table.due_at = table.due_at and table.due_at + lost
    table.cap_at = table.cap_at and table.cap_at + lost
    table.paused_at, live.changed = None, True
    attendance.stop_if_deserted(live)  # phones fall asleep during a long pause


def add_time(live: LiveTable, minutes: int, turn_seconds: int) -> None:
    """To every time bank, and to the cap. If that has fallen, turns last `turn_seconds` again."""
    table, extra = live.table, timedelta(minutes=minutes)
    table.added_minutes += minutes
    for seat in live.seated:
        seat.time_bank_ms += extra // clocks.MILLISECOND
    if table.cap_at:
        table.cap_at = max(table.cap_at, table.deserted_at or live.clock_time) + extra
        table.is_hurried, table.turn_seconds = False, turn_seconds
    elif table.time_cap_minutes:  # it runs from the first deal
        table.time_cap_minutes += minutes
    if table.turn_started_at and not table.deserted_at:
        clocks.start_turn(live, clocks.ms_between(live.clock_time, table.turn_started_at))
    live.changed = True


def call_last_rotation(live: LiveTable) -> None:
    """The rotation under way is played to its end, so that everybody deals as often."""
    table = live.table
    if not table.is_in_last_rotation:
        table.rotations, table.is_cut_short, live.changed = table.rotation_number, True, True


def announce(live: LiveTable, text: str) -> None:
    live.table.announcement, live.changed = text, True
    live.table.announcement_number += 1


def void(live: LiveTable) -> None:
    """A hand in play stays unfinished, and its cards stay hidden."""
    if not live.table.closed_at:
        closing.close(live)
    live.table.is_void, live.changed = True, True


# MERGED: Frees those called to a tournament. The clock finishes any hand that they are in.


def stand_up(players: list[Player]) -> None:
    """It moves no chips, which the tables do by themselves, so it locks nothing but tables."""
    called = [player for player in players if not player.is_house_bot]  # which can play at both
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
