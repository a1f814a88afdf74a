"""What happens at a table when its deadline passes. Doing it late or twice is harmless."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games import between_hands, chance, clocks, closing, hands
from games.bots import BOTS
from games.changes import changing
from games.live import LiveTable
from games.models import Mover, Table
from games.rules.sight import seat_sight
from games.rules.table import default_action

GRACE = timedelta(seconds=20)
"""After an outage, the time for pages to reconnect before clocks run again."""


def due_tables() -> QuerySet[Table]:
    return Table.objects.filter(due_at__lte=timezone.now(), halted_at=None).order_by("due_at")


def meet_deadline(table_id: int) -> None:
    with changing(table_id) as live:
        if live.table.due_at is None or live.table.due_at > live.now or live.table.halted_at:
            return
        if live.table.paused_at and live.table.kind == Table.Kind.PRACTICE:
            closing.close(live)  # its one player has gone
        elif live.table.paused_at:
            clocks.resume(live)
        elif live.to_move:
            _move_for_seat(live)
        else:
            between_hands.go_on(live)


def restart_clock(table_id: int) -> None:
    """Start the present turn afresh, so that an outage costs nobody time."""
    with changing(table_id) as live:
        if live.table.due_at is None or live.table.halted_at or not live.people:
            return
        table = live.table
        if table.cap_at:  # by the most that the outage can have lasted
            table.cap_at += max(
                timedelta(), live.now - (table.turn_started_at or table.due_at or live.now)
            )
        table.paused_at = None
        grace_ms = GRACE // clocks.MILLISECOND
        if live.to_move:
            clocks.start_turn(live, grace_ms)
        elif live.hand or live.table.is_casual:
            clocks.start_pause(live, grace_ms)
        else:
            wait_ms = clocks.wait_for_first_deal(live.table, live.seated)
            clocks.start_pause(live, max(grace_ms, wait_ms))
        live.changed = True


def _move_for_seat(live: LiveTable) -> None:
    seat = live.to_move
    assert seat is not None
    assert live.state is not None
    sight = seat_sight(live.state, live.dealt_in.index(seat))
    if seat.player.is_bot:
        hands.step(live, BOTS[seat.player.bot_level](sight, chance.source()), Mover.BOT)
    else:
        hands.step(live, default_action(sight), Mover.CLOCK)
