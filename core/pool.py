"""A process pool for heavy computation, since a busy thread would slow every table's moves."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")

WORKERS = 2
NICENESS = 5
"""Workers run at a lower priority, so that moves come first when cores are short."""

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


@contextmanager
def running(*modules: str) -> Iterator[None]:
    """Run the pool, in a process that also serves sockets.

    One worker starts at once and imports `modules`, so that the first call need not wait for that.
    """
    global _pool
    _pool = _new_pool()
    _pool.submit(_import, modules)
    try:
        yield
    finally:
        with _lock:
            pool, _pool = _pool, None
        for worker in multiprocessing.active_children():  # nobody needs its result now
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def compute(function: Callable[..., T], *arguments: Any) -> T:
    """Call a pure function, in the pool if one is running. Call this outside any transaction."""
    global _pool
    if (pool := _pool) is None:
        return function(*arguments)
    try:
        return pool.submit(function, *arguments).result()
    except BrokenProcessPool:  # a worker was killed; the caller's next try gets a new one
        with _lock:
            if _pool is pool:
                _pool = _new_pool()
        raise


def _import(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(module)


def _new_pool() -> ProcessPoolExecutor:
    # Workers are spawned, since a fork would copy locks that other threads hold.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _init_worker)


def _init_worker() -> None:
    """Ignore Ctrl-C, lower the priority, and exit with the parent even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def exit_with_parent() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
