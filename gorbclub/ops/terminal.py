"""Helpers for long commands: a progress bar, readable errors and a clean stop."""

import getpass
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from django.core.management import CommandError

from core.db.batches import ProgressCallback, no_progress, track_progress

T = TypeVar("T")


def with_progress(rows: Iterable[T], label: str, total: int) -> Iterable[T]:
    return _with_bar(rows, label, total) if sys.stderr.isatty() else rows


def _with_bar(rows: Iterable[T], label: str, total: int) -> Iterator[T]:
    with progress_bar(label, total) as advance:
        yield from track_progress(rows, advance, every=1 + min(total // 1000, 1000))


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[ProgressCallback]:
    """Show a progress bar on a terminal, and yield the function that advances it."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.console import Console  # slow to import, and most runs are a script's
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield partial(bar.advance, bar.add_task(label, total=total))


def reason(error: OSError) -> str:
    """Describe an error. A permission error names the user, since `sudo gorbclub` is not root."""
    said = f"{error.strerror or error}."
    if isinstance(error, PermissionError):
        with suppress(KeyError, OSError):
            said += f" This command runs as the user {getpass.getuser()}."
    return said


@contextmanager
def stoppable() -> Iterator[None]:
    """Treat SIGTERM like Ctrl-C, so that the command unwinds and removes its drafts."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError("Stopped.", returncode=130) from None
    finally:
        signal.signal(signal.SIGTERM, before)
