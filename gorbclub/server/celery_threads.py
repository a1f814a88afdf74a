"""A real Celery worker and beat, in threads of the web process."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from celery import beat
from celery.worker import WorkController, state

from gorbclub.celery import Scheduler, app

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10.0


@contextmanager
def celery_in_threads() -> Iterator[None]:
    stopping = threading.Event()
    working = _kept_running("worker", _work, stopping)
    _kept_running("beat", _tick, stopping)  # keeps no state, so it may simply end with the process
    try:
        yield
    finally:
        stopping.set()
        # An exit status, as Celery's own signal handler sets it. Beat's next tick wakes the worker.
        state.should_stop = 0  # type: ignore[assignment]
        working.join(TIMEOUT_SECONDS)


def _kept_running(
    name: str, job: Callable[[], None], stopping: threading.Event
) -> threading.Thread:
    """Without either thread no clock runs, so one that fails is started again."""

    def keep_running() -> None:
        while True:
            try:
                job()
            except Exception:
                if not stopping.is_set():
                    logger.exception("The %s failed, and will be started again", name)
            if stopping.wait(1):
                return

    thread = threading.Thread(target=keep_running, name=name, daemon=True)
    thread.start()
    return thread


def _work() -> None:
    # Unlike `celery worker`, a WorkController installs no signal handlers: Twisted owns those.
    WorkController(
        app=app,
        pool_cls="threads",
        concurrency=8,  # most only wait, for a lock or the pool, and the sweep must find one free
        # Without an event loop, acknowledgements wait for the next message. A limit would stall.
        prefetch_multiplier=0,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _tick() -> None:
    # A Service ignores the setting, and its default scheduler leaves files where it was run.
    beat.Service(app, scheduler_cls=Scheduler).start()
