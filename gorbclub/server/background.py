"""A real Celery worker and beat, in threads of the web process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat
from celery.worker import WorkController, state

from gorbclub.celery import app

PATIENCE = 10.0


@contextmanager
def celery_in_threads() -> Iterator[None]:
    # Unlike `celery worker`, a WorkController installs no signal handlers: Twisted owns those.
    worker = WorkController(
        app=app,
        pool_cls="threads",
        concurrency=3,
        # Without an event loop, acknowledgements wait for the next message. A limit would stall.
        prefetch_multiplier=0,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    # Embedded beat ignores the setting, and its default scheduler leaves files where it was run.
    ticking: Any = beat.EmbeddedService(app, thread=True, scheduler_cls=beat.Scheduler)
    working.start()
    ticking.start()
    try:
        yield
    finally:
        # An exit status, as Celery's own signal handler sets it. Beat's next tick wakes the worker.
        state.should_stop = 0  # type: ignore[assignment]
        working.join(PATIENCE)
        ticking.stop()
