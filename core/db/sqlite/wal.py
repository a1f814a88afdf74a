"""A database's write-ahead log, shared by all of this process's connections to it.

SQLite 3.7.0 to 3.51.2 can lose commits if one connection writes while another checkpoints
(sqlite.org/wal.html, "The WAL-Reset Bug"). So no connection checkpoints by itself, and the one
checkpoint here runs under SQLite's own write lock, which excludes every thread and process.
The checkpoint on closing is safe as it is: SQLite makes it only when no other connection is open.
"""

import logging
import os
import sqlite3
import tempfile
import threading
import time
import weakref
from contextlib import ExitStack, closing, suppress
from pathlib import Path

logger = logging.getLogger(__name__)

CHECKPOINT_BYTES = 4 * 1024 * 1024
"""The size of the log at which we checkpoint. SQLite's own default is about the same."""
RETRY_BYTES = CHECKPOINT_BYTES // 16
"""How much the log grows between attempts, while a reader keeps it from being reset."""
CHECK_SECONDS = 0.25
RESCUE_TIMEOUT = 10.0
RESCUED_PREFIX = "rescued-"

PRAGMAS = (
    "PRAGMA wal_autocheckpoint=0",
    # The file shrinks back when the log is reset, so its size says when a checkpoint is due.
    f"PRAGMA journal_size_limit={CHECKPOINT_BYTES}",
    # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    "PRAGMA fullfsync=ON",
)
"""Every connection must run these."""


class FilesLostError(sqlite3.OperationalError):
    """One of the database's files was deleted or replaced while it was open.

    SQLite itself would go on committing to the deleted file, and report success.
    """


class WriteAheadLog:
    """Checkpoints one database, and checks that its three files are still in place."""

    def __init__(self, path: str) -> None:
        self.database = Path(path)
        self._files = {suffix: Path(path + suffix) for suffix in ("", "-wal", "-shm")}
        with ExitStack() as opened:
            # A connection cannot checkpoint in a transaction, so another has to hold the lock.
            # While these are open, SQLite never removes or replaces the files itself.
            self._locker = opened.enter_context(closing(_connect(path)))
            self._checkpointer = opened.enter_context(closing(_connect(path)))
            self._inodes = {suffix: file.stat().st_ino for suffix, file in self._files.items()}
            weakref.finalize(self, opened.pop_all().close)
        self._checkpointing = threading.Lock()
        self._size_when_tried = 0
        self._checked_at = time.monotonic()
        self._lost = ""

    def check(self) -> None:
        """Raise `FilesLostError` if any of the files has ever been found deleted or replaced."""
        self._checked_size()

    def check_if_due(self) -> None:
        if self._lost or time.monotonic() - self._checked_at > CHECK_SECONDS:
            self.check()

    def after_commit(self) -> None:
        """Check the files, and checkpoint if the log has grown large enough."""
        size = self._checked_size()
        is_due = size > CHECKPOINT_BYTES and abs(size - self._size_when_tried) > RETRY_BYTES
        if is_due and self._checkpointing.acquire(blocking=False):
            try:
                if self._checkpoint() is not None:
                    self._size_when_tried = size
            except sqlite3.Error as error:  # the commit itself is safe in the log
                self._size_when_tried = size
                logger.warning("The write-ahead log could not be checkpointed: %s", error)
            finally:
                self._checkpointing.release()

    def rescue(self) -> Path | None:
        """Copy the log, which is still open here, into the database after a `FilesLostError`.

        Returns the file that now holds every commit: the database, or a copy if that is gone.
        Returns None if the rescue failed.
        """
        deadline = time.monotonic() + RESCUE_TIMEOUT
        try:
            with self._checkpointing:
                while not (is_copied := self._checkpoint()) and time.monotonic() < deadline:
                    time.sleep(0.05)
            is_in_place = bool(self._stat(""))
            if is_copied and (is_in_place or self._stat("-wal")):
                # What is left under these names no longer matches the database, and would be
                # replayed over it.
                for suffix in ("-wal", "-shm"):
                    self._files[suffix].unlink(missing_ok=True)
            if not is_in_place:
                return self._copy()
        except (sqlite3.Error, OSError) as error:
            logger.error("The write-ahead log could not be rescued: %s", error)
            return None
        return self.database if is_copied else None

    def _copy(self) -> Path | None:
        descriptor, name = tempfile.mkstemp(".sqlite3", RESCUED_PREFIX, self.database.parent)
        os.close(descriptor)
        is_sound = False
        try:
            with closing(sqlite3.connect(name)) as copy:
                self._checkpointer.backup(copy)
                is_sound = copy.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        finally:
            if not is_sound:
                Path(name).unlink()
        return Path(name) if is_sound else None

    def _checkpoint(self) -> bool | None:
        """Returns whether the whole log was copied, or None if another connection is writing.

        A `FULL` checkpoint cannot replace our lock: when it fails to get one, it goes on without.
        """
        try:
            self._locker.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return None  # that connection will try after its own commit
            raise
        try:
            [(busy, frames, copied)] = self._checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)")
        finally:
            self._locker.rollback()
        return not busy and copied == frames

    def _checked_size(self) -> int:
        """Do the work of `check`, and return the size of the log."""
        self._checked_at, sizes = time.monotonic(), {}
        for suffix, file in self._files.items():
            if found := self._stat(suffix):
                sizes[suffix] = found.st_size
            else:
                self._lost = self._lost or str(file)
        if self._lost:
            raise FilesLostError(
                f"{self._lost} was deleted or replaced while the database was open"
            )
        return sizes["-wal"]

    def _stat(self, suffix: str) -> os.stat_result | None:
        """The file's status, or None if its name no longer leads to the file that was opened."""
        with suppress(OSError):
            found = self._files[suffix].stat()
            if found.st_ino == self._inodes[suffix] and (found.st_size or suffix):
                return found
        return None


def _connect(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
    try:
        for pragma in (*PRAGMAS, "PRAGMA synchronous=FULL"):
            connection.execute(pragma)
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # this opens the log
        connection.execute("PRAGMA busy_timeout=0")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
