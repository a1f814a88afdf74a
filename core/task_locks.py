"""Keeps a Celery task from being queued again while an earlier one is still waiting or running.

A lock is a cache key with a timeout, so a task that is lost only delays the work until it expires.
"""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from django.core.cache import cache

from core.optional_cache import attempt

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)


def enqueue_once(task: "Task[..., None]", *arguments: Any, timeout: float) -> None:
    """Queue the task, unless it was queued in the last `timeout` seconds and not yet `release`d."""
    if attempt(partial(cache.add, _key(task, arguments), True, timeout)):
        task.delay(*arguments)


def release(task: "Task[..., None]", *arguments: Any) -> None:
    """Let the task be queued again with these arguments."""
    attempt(partial(cache.delete, _key(task, arguments)))


class SweptTask:
    """Runs a task that the sweep queues whenever work is due, on one thread of a process at most.

    With a `lock_timeout`, only one such task is also queued or running in the whole club. The
    thread lock still matters then, for a task that outlasts that timeout.
    """

    def __init__(
        self,
        task: "Task[[], None]",
        is_due: Callable[[], object],
        lock_timeout: float | None = None,
    ) -> None:
        self._task, self._is_due, self._lock_timeout = task, is_due, lock_timeout
        self._running = threading.Lock()

    def enqueue(self) -> None:
        """Queue the task if work is due. An error is only logged, so that the sweep goes on."""
        try:
            if self._running.locked() or not self._is_due():
                return
            if self._lock_timeout:
                enqueue_once(self._task, timeout=self._lock_timeout)
            else:
                self._task.delay()
        except Exception:
            logger.exception("The task %s could not be queued", self._task.name)

    def run(self, work: Callable[[], object]) -> None:
        """Call this from the task. It does nothing if another thread is doing the work already."""
        if not self._running.acquire(blocking=False):
            return
        try:
            work()
        finally:
            self._running.release()
        # After an error the lock stays, or the sweep would repeat the error four times a second.
        if self._lock_timeout:
            # Not `release`, which skips Redis after any error and would leave the work waiting.
            cache.delete(_key(self._task, ()))


def _key(task: "Task[..., None]", arguments: tuple[Any, ...]) -> str:
    return ":".join(["queued", task.name, *map(str, arguments)])
