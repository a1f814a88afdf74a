"""What a long command owes its terminal: a progress bar, and a tidy end if it fails or stops."""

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


def with_progress(rows: Iterable[T], doing: str, total: int) -> Iterable[T]:
    return _with_bar(rows, doing, total) if sys.stderr.isatty() else rows


def _with_bar(rows: Iterable[T], doing: str, total: int) -> Iterator[T]:
    with progress_bar(doing, total) as advance:
        yield from track_progress(rows, advance, every=1 + min(total // 1000, 1000))


@contextmanager
def progress_bar(doing: str, total: int) -> Iterator[ProgressCallback]:
    """What is printed meanwhile goes above it, or to wherever the output was sent."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.console import Console  # slow to import, and most runs are a script's
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield partial(bar.advance, bar.add_task(doing, total=total))


def reason(error: OSError) -> str:
    said = f"{error.strerror or error}."
    if isinstance(error, PermissionError):  # `sudo gorbclub` is not root, which surprises
        with suppress(KeyError, OSError):
            said += f" This command runs as the user {getpass.getuser()}."
    return said


@contextmanager
def stoppable() -> Iterator[None]:
    """`kill` unwinds the command as Ctrl-C does, so that its drafts are removed."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError("Stopped.", returncode=130) from None
    finally:
        signal.signal(signal.SIGTERM, before)
