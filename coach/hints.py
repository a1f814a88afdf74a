"""Hints during a hand. Only somebody who is practising alone against bots may have them.

This cannot stop a player from running the same search on a machine of their own.
"""

import threading
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from coach import evaluation
from coach.reasons import Reason, reason_for
from coach.worker import compute_in_pool
from core import rate_limits
from core.errors import Refusal
from games.engine.live import LiveTable
from games.models import Seat, Table

MAX_PER_MINUTE = 30
MAX_WAITING = 4
"""How many hints one process works on at once. Each holds a thread and a database connection."""
BUSY_SECONDS = 1
"""The wait that a busy coach asks for, which is about how long one hint takes."""

_BUSY = _("The coach is busy. Try again in a moment.")
_waiting = threading.BoundedSemaphore(MAX_WAITING)


@dataclass(frozen=True)
class Hint:
    version: int
    """The table's version when the hint was asked for."""
    choices: list[evaluation.Choice]
    """The best first."""
    reason: Reason


def hint(table_id: int, player_id: int | None) -> Hint:
    """Evaluate the player's choices. It waits for the pool, so call it outside a transaction."""
    live = LiveTable.read(table_id)
    seat = live.seat_of(player_id)
    if not _is_practising_alone(live, seat):
        raise Refusal("no_hints", _("Hints are only for practice games against bots."))
    if live.to_move != seat:
        raise Refusal("not_your_turn", _("It is not your turn."))
    rate_limits.enforce(f"hint:{player_id}", (MAX_PER_MINUTE, 60))
    if not _waiting.acquire(blocking=False):
        raise rate_limits.TooSoonRefusal("coach_busy", _BUSY, BUSY_SECONDS)
    try:
        choices = compute_in_pool(evaluation.choices, live.sight_to_move, live.table.ante)
        return Hint(live.table.version, choices, reason_for(live.sight_to_move, choices))
    except BrokenProcessPool:
        raise rate_limits.TooSoonRefusal("coach_busy", _BUSY, BUSY_SECONDS) from None
    finally:
        _waiting.release()


def _is_practising_alone(live: LiveTable, seat: Seat) -> bool:
    """Whether no other person is at the table, can join it, or will get the same deal.

    This checks more than the table's kind, so that a wrong kind cannot open hints to a real game.
    """
    table = live.table
    return (
        table.kind == Table.Kind.PRACTICE
        and all(other == seat or other.player.is_house_bot for other in live.seats)
        and len(live.seated) == table.chairs
        and not table.keeps_in_step
    )
