"""Files that appear whole or not at all, and that only their owner can read."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX, SUFFIX = ".gorbclub-", ".part"
ABANDONED_AFTER = 3600
"""Seconds after which an untouched draft is deleted. Only a killed process leaves one behind."""


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Yield an empty file beside `target`, and remove it afterwards unless it was published."""
    for other in target.parent.glob(f"{PREFIX}*{SUFFIX}"):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > ABANDONED_AFTER:
                other.unlink()
    descriptor, name = tempfile.mkstemp(SUFFIX, PREFIX, target.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def flush(draft: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where fsync leaves it in the drive's cache
            import fcntl

            with suppress(OSError):  # a network share has no such cache to flush
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def publish(draft: Path, target: Path) -> None:
    """Durably replace `target` with the draft."""
    flush(draft)
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a directory, and has no need to
        directory = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)


def match_owner(path: Path, like: Path) -> None:
    """Give `path` the owner of `like`, so that the club's user can open what root has made."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, like.stat().st_uid, like.stat().st_gid)
