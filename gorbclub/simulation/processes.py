"""One of the server's processes, with all that a crash takes from it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from core.db import writer
from gorbclub.ops.deadlines.watchdog import Watchdog
from gorbclub.simulation.remembering import WatchedMemory


@dataclass(eq=False)
class Process:
    name: str
    memory: WatchedMemory
    backlog: writer.Backlog | None
    """The writer's queue and timers. A worker has none."""
    watchdog: Watchdog | None = None
    is_up: bool = True
    is_writing: bool = False
    """Its writer is in the middle of a batch."""
    will_write: bool = False
    unheard: dict[Future[Any], Callable[[object], None]] = field(default_factory=dict)
    """For each command that is queued, what its socket will do with the answer."""
