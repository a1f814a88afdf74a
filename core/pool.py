"""Heavy computation in other processes: a busy thread here would slow every table's moves."""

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
"""Where cores are short, moves come first."""

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


@contextmanager
def running(*modules: str) -> Iterator[None]:
    """For a process that also serves sockets. One worker starts now, and imports `modules`."""
    global _pool
    _pool = _new_pool()
    _pool.submit(_import, modules)
    try:
        yield
    finally:
        with _lock:
            pool, _pool = _pool, None
        for worker in multiprocessing.active_children():  # what it computes, nobody now waits for
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def compute(function: Callable[..., T], *arguments: Any) -> T:
    """Call a pure function, in the pool if there is one. Hold no transaction meanwhile."""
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
    # Spawned, since a fork would copy locks that other threads hold.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _follow_the_parent)


def _follow_the_parent() -> None:
    """Leave Ctrl-C to the parent, give way to it, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def leave_after_it() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=leave_after_it, daemon=True).start()
