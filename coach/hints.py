"""Advice on a hand in play, for somebody who is practising alone and for nobody else."""

import threading
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from coach import evaluation
from coach.worker import compute_in_pool
from core import rate_limits
from core.errors import Refusal
from games.engine.live import LiveTable
from games.models import Seat, Table

MAX_PER_MINUTE = 30
MAX_WAITING = 4
"""In one process. Each holds a thread and a database connection meanwhile."""
BUSY_SECONDS = 1
"""About how long a hint takes, and so until one of those places is free."""

_BUSY = _("The coach is busy. Try again in a moment.")
_waiting = threading.BoundedSemaphore(MAX_WAITING)


@dataclass(frozen=True)
class Hint:
    version: int
    """Of the table, when it was asked."""
    choices: list[evaluation.Choice]
    """The best first."""


def hint(table_id: int, player_id: int | None) -> Hint:
    """It waits for the process pool, so hold no transaction."""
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
        return Hint(
            live.table.version,
            compute_in_pool(evaluation.choices, live.sight_to_move, live.table.ante),
        )
    except BrokenProcessPool:
        raise rate_limits.TooSoonRefusal("coach_busy", _BUSY, BUSY_SECONDS) from None
    finally:
        _waiting.release()


def _is_practising_alone(live: LiveTable, seat: Seat) -> bool:
    """The kind is not taken on trust: nobody else may be here, able to come, or given this deal."""
    table = live.table
    return (
        table.kind == Table.Kind.PRACTICE
        and all(other == seat or other.player.is_house_bot for other in live.seats)
        and len(live.seated) == table.chairs
        and not (table.deal_series or table.keeps_in_step)
    )
