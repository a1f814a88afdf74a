"""The one way to change a table: in memory, under its row's lock, and saved as a new version.

Use `changing(table_id)` for a rare change, which gets a transaction of its own. Decorate a frequent
one with `@step()`, so that it can share a transaction with changes at other tables.

Each process caches the tables that it last committed, and uses a cached table only if its version
is still the stored one. So the database is the only truth, and any number of processes may serve
one table. Any other code that writes to a table, its seats or its latest hand must raise the
version in the same transaction.
"""

import logging
import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from core.db import locks
from core.db.outcomes import Outcome
from core.db.writer import Batchable
from core.errors import Refusal
from core.sockets import push
from games.engine import lock_waits, unsaved
from games.engine.live import LiveTable
from games.engine.table_view import views_of
from games.models import Table

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

ReadAhead = Callable[[list[LiveTable]], None]

MAX_CACHED_TABLES = 2000

committed = Signal()
"""Sent after a commit with `lives`, the list of tables that it changed."""


class TableCache:
    """The tables that this process last committed.

    A table is taken out to be changed and put back only after the commit, so a failed change is
    never seen.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tables: OrderedDict[str, LiveTable] = OrderedDict()

    def take(self, code: str, version: int) -> LiveTable | None:
        """Remove a table from the cache, and return it if it is still at `version`."""
        with self._lock:
            live = self._tables.pop(code, None)
        return live if live and live.table.version == version else None

    def keep(self, lives: Sequence[LiveTable]) -> None:
        with self._lock:
            self._tables.update({e.table.code: e for e in lives if not e.table.closed_at})
            while len(self._tables) > MAX_CACHED_TABLES:
                self._tables.popitem(last=False)


table_cache = TableCache()


def topic(table_id: int) -> str:
    return f"table.{table_id}"


@contextmanager
def changing(table_id: int, waited_since: float | None = None) -> Iterator[LiveTable]:
    """Lock a table and yield it. Changes to it, its seats and its hand are then saved and pushed.

    `waited_since` is the monotonic time at which the caller began to wait for a lock. If it is
    given, a locked row fails at once instead of being waited for again.
    """
    with lock_waits.record_timeout(table_id, waited_since), transaction.atomic():
        if not (live := _lock([table_id], nowait=bool(waited_since)).get(table_id)):
            raise Table.DoesNotExist(table_id)
        yield live
        _save([live])


@dataclass(slots=True)
class Step(Batchable[T]):
    """A change to one table that can share its transaction with steps at other tables.

    A step that raises `Refusal` must not have written to the database itself. A step may be run
    again if its batch fails.
    """

    key: int
    """The table's id."""
    change: Callable[[LiveTable], T]
    read_ahead: ReadAhead | None = None
    """Fetches in one go what each step of a batch would otherwise query for itself."""

    def __call__(self, waited_since: float | None = None) -> T:
        with changing(self.key, waited_since) as live:
            return self.change(live)

    @classmethod
    def run_all(cls, jobs: Sequence[Self]) -> list[Outcome]:
        """Run the steps in one transaction, and then singly any that got no outcome."""
        began, waited_since = time.monotonic(), None
        try:
            outcomes = _run_together(jobs) if len(jobs) > 1 else {}
        except Exception as error:
            if locks.is_outage(error):
                raise
            outcomes = {}  # run singly, only the faulty step will fail
        for job in jobs:
            if job.key not in outcomes:
                outcomes[job.key] = _run_alone(job, waited_since)
                # A hung process may hold many of these rows, so wait only for the first.
                if locks.is_timeout(outcomes[job.key].failure):
                    waited_since = began
        return [outcomes[job.key] for job in jobs]


class StepService(Generic[P, T]):
    """A service made by `@step()`, which takes a table's id in place of the live table."""

    def __init__(
        self, change: Callable[Concatenate[LiveTable, P], T], read_ahead: ReadAhead | None
    ) -> None:
        self._change, self._read_ahead = change, read_ahead
        update_wrapper(self, change)

    def __call__(self, table_id: int, /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Make the change now, in a transaction of its own."""
        return self.later(table_id, *args, **kwargs)()

    def later(self, table_id: int, /, *args: P.args, **kwargs: P.kwargs) -> Step[T]:
        """Return the change as a job for `core.db.writer`, which can batch it with others."""
        return Step(table_id, lambda live: self._change(live, *args, **kwargs), self._read_ahead)


def step(
    read_ahead: ReadAhead | None = None,
) -> Callable[[Callable[Concatenate[LiveTable, P], T]], StepService[P, T]]:
    """Turn a function of a live table into a service that takes the table's id."""
    return lambda change: StepService(change, read_ahead)


@transaction.atomic
def _run_together(steps: Sequence[Step[Any]]) -> dict[int, Outcome]:
    """Run the steps in one transaction. A table locked elsewhere is skipped, and has no outcome."""
    lives = _lock([each.key for each in steps], skip_locked=True)
    steps = [each for each in steps if each.key in lives]
    wanting = defaultdict(list)
    for each in steps:
        if each.read_ahead:
            wanting[each.read_ahead].append(lives[each.key])
    for read_ahead, tables in wanting.items():
        read_ahead(tables)
    outcomes = {}
    for each in steps:
        try:
            outcomes[each.key] = Outcome(each.change(lives[each.key]))
        except Refusal as refusal:
            outcomes[each.key] = Outcome(failure=refusal)
            del lives[each.key]
    _save(list(lives.values()))
    if transaction.get_rollback():  # a step swallowed an error, and nothing will be stored
        raise transaction.TransactionManagementError("the batch was rolled back")
    return outcomes


def _run_alone(job: Step[Any], waited_since: float | None) -> Outcome:
    outcome = Outcome.of(lambda: job(waited_since))
    if outcome.failure and locks.is_outage(outcome.failure):
        raise outcome.failure
    return outcome


def _lock(
    table_ids: Collection[int], *, skip_locked: bool = False, nowait: bool = False
) -> dict[int, LiveTable]:
    """Lock the tables' rows, and return each from the cache or else from the database."""
    rows = Table.objects.select_for_update(no_key=True, skip_locked=skip_locked, nowait=nowait)
    lives, unknown = {}, []
    for pk, code, version in rows.filter(pk__in=table_ids).values_list("pk", "code", "version"):
        if live := table_cache.take(code, version):
            lives[pk] = live
        else:
            unknown.append(pk)
    if unknown:
        lives |= LiveTable.load(unknown)  # consistent, because the rows are locked
    now = timezone.now()
    for live in lives.values():
        live.begin_change(now)
    return lives


def _save(lives: list[LiveTable]) -> None:
    changed = [e for e in lives if e.changed or e.unsaved.postings or e.unsaved.differs()]
    for live in changed:
        live.table.version += 1
    if balances := unsaved.store([live.unsaved for live in lives]):
        for live in changed:
            if live.unsaved.postings:
                live.take_balances(balances)
    transaction.on_commit(lambda: _publish(changed, lives), robust=True)


def _publish(changed: list[LiveTable], lives: list[LiveTable]) -> None:
    pushes = []
    for live in changed:
        try:
            for callback in live.unsaved.after_commit:
                callback()
            pushes.append({"topic": topic(live.table.id), **views_of(live)})
        except Exception:
            logger.exception("Table %s could not be shown", live.table.id)
    if pushes:
        committed.send(Table, lives=changed)
        push.publish_now(pushes)
    table_cache.keep(lives)  # last, because the next change will modify these same objects
