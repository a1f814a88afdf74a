"""What a long command owes its terminal: a progress bar, and a tidy end if it fails or stops."""

import getpass
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.core.management import CommandError

T = TypeVar("T")


def with_progress(rows: Iterable[T], doing: str, total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return rows
    from rich.console import Console  # slow to import, and most runs are a script's
    from rich.progress import track

    return track(rows, doing, total, console=Console(stderr=True), transient=True)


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
