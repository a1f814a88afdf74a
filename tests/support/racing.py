"""Races whose overlap is certain.

Each call has a thread and a connection of its own, but sends a statement only when it is let.
The next is let once that has been answered, or the database has made it wait for a lock.
"""

import re
import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection
from django.db.models import QuerySet

from core.errors import Refusal
from tests.support.server import TIMEOUT

WRITING = r"^(INSERT|UPDATE|DELETE) "
COMMITTING = r"^COMMIT$"

_WRITER_SECONDS = 0.5


def locking(model):
    """The statement that locks its rows. On SQLite that is the one lock for everything."""
    return rf'^BEGIN|FROM "{model._meta.db_table}" .* FOR (NO KEY )?UPDATE'


def at_once(*calls):
    """Run the calls a statement each in turn, and return the codes of those refused."""
    with _Race.of(calls) as race:
        pass
    return race.refusals()


def cut_in(first, *others, before=WRITING, after=None):
    """Stop `first` at a statement, and let each of the others go as far as it can meanwhile.

    Unless told otherwise it stops when it has made its checks, and is about to act on them.
    """
    with _Race.of([first, *others]) as race:
        stopped, *rest = race.runners
        while not re.search(after or before, stopped.statement):
            assert race.step(stopped), f"it never came to {after or before}"
        if after:
            race.step(stopped)
        for runner in rest:
            while race.step(runner):
                pass
    return race.refusals()


def writing_nothing(call):
    """For the loser of a race, whose work would be overwritten and so leave no other trace."""

    def refuse_writes(execute, statement, *rest):
        assert not re.search(WRITING, statement), statement
        return execute(statement, *rest)

    def watched():
        with connection.execute_wrapper(refuse_writes):
            call()

    return watched


def without_locks(*models):
    """For a race's twin, which shows the harm that these locks prevent. It needs PostgreSQL."""
    lock = QuerySet.select_for_update

    def maybe_lock(rows, **options):
        return rows if rows.model in models else lock(rows, **options)

    return patch.object(QuerySet, "select_for_update", maybe_lock)


class _Runner(threading.Thread):
    def __init__(self, call, news):
        super().__init__(daemon=True)
        self.call, self.news, self.leave = call, news, threading.Semaphore(0)
        self.statement, self.let_at = "", time.monotonic()
        self.is_ready = self.is_over = self.is_in_database = self.has_the_lock = False
        self.backend = self.error = None

    def run(self):
        commit = connection.commit
        connection.commit = lambda: self._when_let(lambda _: commit(), "COMMIT")
        try:
            with connection.execute_wrapper(self._when_let):
                self.call()
        except BaseException as error:
            self.error = error
        finally:
            connection.close()
            self.has_the_lock, self.is_over = False, True
            self.news.set()

    def _when_let(self, execute, statement, *rest):
        if connection.vendor == "postgresql":
            self.backend = connection.connection.info.backend_pid
        else:
            self.has_the_lock = connection.connection.in_transaction
        self.statement, self.is_ready = statement, True
        self.news.set()
        assert self.leave.acquire(timeout=TIMEOUT), "the race was given up"
        self.is_in_database = True
        try:
            return execute(statement, *rest)
        finally:
            self.is_in_database = False


class _Race:
    def __init__(self, calls):
        self.news = threading.Event()
        self.runners = [_Runner(call, self.news) for call in calls]

    @classmethod
    @contextmanager
    def of(cls, calls):
        """Starts the calls, and on the way out runs what is left of them in turn."""
        race = cls(calls)
        for runner in race.runners:
            runner.start()
            race._wait_until(lambda runner=runner: runner.is_ready or runner.is_over)
        try:
            yield race
        finally:
            while going := [runner for runner in race.runners if not runner.is_over]:
                race._wait_until(lambda: any(each.is_ready or each.is_over for each in going))
                for runner in going:
                    race.step(runner)

    def step(self, runner):
        """Let one statement go. Returns False if the runner has none to send just now."""
        if not runner.is_ready:
            return False
        runner.is_ready, runner.let_at = False, time.monotonic()
        runner.leave.release()
        self._wait_until(lambda: all(map(self._is_at_rest, self.runners)))
        return True

    def refusals(self):
        errors = [runner.error for runner in self.runners if runner.error]
        for error in errors:
            if not isinstance(error, Refusal):
                raise error
        return [refusal.code for refusal in errors]

    def _wait_until(self, check):
        deadline = time.monotonic() + TIMEOUT
        while not check():
            assert time.monotonic() < deadline, [each.statement for each in self.runners]
            self.news.wait(0.005)
            self.news.clear()

    def _is_at_rest(self, runner):
        return runner.is_ready or runner.is_over or self._is_locked_out(runner)

    def _is_locked_out(self, runner):
        if connection.vendor == "postgresql":
            if not runner.is_in_database:
                return False
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_blocking_pids(%s)", [runner.backend])
                return bool(cursor.fetchone()[0])
        if not any(other.has_the_lock for other in self.runners if other is not runner):
            return False
        if runner.is_in_database:
            return not runner.statement.startswith("SELECT")
        # It has handed its work to the writer's thread, which is the one that waits.
        return time.monotonic() > runner.let_at + _WRITER_SECONDS
