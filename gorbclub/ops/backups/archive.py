"""The backup file: gzip over lines of JSON. docs/hosts/backups.md describes it.

A header, then every row of every table in the header's order, then a SHA-256 of all of those.
"""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError
from django.utils import timezone

FORMAT = "gorb-backup"
VERSION = 1
MAX_MOVE_AGE = timedelta(days=2)
"""An older backup does not count as a move, since its club has probably been started again."""
MAX_LINE_BYTES = 2**24
_PREFIX = b'{"format":"%s/' % FORMAT.encode()
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_COMPRESSION_LEVEL = 3
"""Level 3 is twice as fast as gzip's usual 6, and gives a file about a tenth larger."""

Row = list[Any]
Migration = tuple[str, str]


@dataclass(frozen=True)
class Section:
    """Describes one table in the file."""

    table: str
    columns: list[str]
    rows: int
    last_id: int | None
    """The highest id ever given out. The ledger's keys hold ids, so none may be given twice."""


@dataclass(frozen=True)
class Header:
    release: str
    taken_at: datetime
    migrations: list[Migration]
    sections: list[Section]
    secret_key: str = field(repr=False)
    database: str = ""
    """The name of the database that it was taken from."""
    is_final: bool = True
    """Whether it counts as a move: it was requested from a stopped club, and recently."""

    @property
    def rows(self) -> int:
        return sum(section.rows for section in self.sections)

    @property
    def last_ids(self) -> dict[str, int]:
        return {each.table: each.last_id for each in self.sections if each.last_id is not None}

    @property
    def is_empty(self) -> bool:
        return not self._rows_of("accounts_player")

    @property
    def contents(self) -> str:
        """A summary by which a host can recognize the club."""
        return (
            f"Members: {self._rows_of('accounts_member'):,},"
            f" tournaments: {self._rows_of('tournaments_tournament'):,},"
            f" hands: {self._rows_of('games_hand'):,}."
        )

    def _rows_of(self, table: str) -> int:
        return sum(each.rows for each in self.sections if each.table == table)


def write(file: IO[bytes], header: Header, rows: Iterable[Row]) -> None:
    opening = {"format": f"{FORMAT}/{VERSION}"} | asdict(header)
    opening["taken_at"] = header.taken_at.isoformat()
    digest, lines = hashlib.sha256(), map(_line, chain([opening], rows))
    with gzip.GzipFile("", "wb", _COMPRESSION_LEVEL, file, mtime=0) as packed:
        while chunk := b"".join(islice(lines, 500)):
            digest.update(chunk)
            packed.write(chunk)
        packed.write(_line({"sha256": digest.hexdigest()}))


@contextmanager
def read(path: Path) -> Iterator[tuple[Header, Iterator[Row]]]:
    """Yield a backup's header and its rows. Reading the rows raises if the file is damaged."""
    if not path.is_file():
        raise CommandError(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
    if not path.stat().st_size:
        raise CommandError(f"{path} is empty.")
    if not is_backup(path):
        raise CommandError(
            f"{path} is not a gorbclub backup, or its beginning is damaged."
            " Give the file just as `gorbclub backup` wrote it, not unpacked or converted."
        )
    with gzip.open(path) as packed:
        with _reporting_damage(path):
            first = packed.readline(MAX_LINE_BYTES)
            header = _header(path, json.loads(first))
        yield header, _rows(path, packed, first, header.rows)


def header_of(path: Path) -> Header | None:
    """Return a backup's header, or None if the file cannot be read as a backup."""
    try:
        with read(path) as (header, _):
            return header
    except (CommandError, OSError):
        return None


def is_backup(path: Path) -> bool:
    """Whether the file begins as a backup does."""
    try:
        with gzip.open(path) as packed:
            return packed.read(len(_PREFIX)) == _PREFIX
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _header(path: Path, fields: dict[str, Any]) -> Header:
    if fields["format"] != f"{FORMAT}/{VERSION}":
        raise CommandError(
            f"{path} is in the format {fields['format']}, of a newer gorbclub."
            " Upgrade, then restore it."
        )
    sections = [  # by name, so that a later release may add keys
        Section(each["table"], each["columns"], each["rows"], each["last_id"])
        for each in fields["sections"]
    ]
    if not all(isinstance(each.rows, int) and each.rows >= 0 for each in sections):
        raise ValueError("a table has no count of its rows")
    if not fields["secret_key"].strip():
        raise ValueError("it has no secret key")
    migrations = [(str(app), str(name)) for app, name in fields["migrations"]]
    taken_at = datetime.fromisoformat(fields["taken_at"])
    if "is_final" in fields:
        is_final = fields["is_final"] and timezone.now() - taken_at < MAX_MOVE_AGE
    else:
        # 1.0.0 did not store this. Its automatic backups were taken from a running club.
        is_final = not path.name.startswith(("daily-", "suspect-"))
    key, database = fields["secret_key"], fields.get("database", "")
    return Header(fields["release"], taken_at, migrations, sections, key, database, is_final)


def _rows(path: Path, packed: gzip.GzipFile, first: bytes, count: int) -> Iterator[Row]:
    digest = hashlib.sha256(first)
    with _reporting_damage(path):
        for _ in range(count):
            line = packed.readline(MAX_LINE_BYTES)
            digest.update(line)
            if not isinstance(row := json.loads(line.decode()), list):
                raise ValueError("rows are missing")
            yield row
        if packed.readline(MAX_LINE_BYTES) != _line({"sha256": digest.hexdigest()}):
            raise ValueError("its checksum does not match")
        if packed.read(1):
            raise ValueError("something follows its end")


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    advice = "Try another copy, or an earlier backup."
    try:
        yield
    except EOFError:
        raise CommandError(f"{path} is damaged: it is cut short. {advice}") from None
    except (gzip.BadGzipFile, zlib.error, json.JSONDecodeError, UnicodeError, RecursionError):
        raise CommandError(f"{path} is damaged: it cannot be unpacked. {advice}") from None
    except (AttributeError, KeyError, TypeError):
        raise CommandError(f"{path} is damaged: its header is incomplete. {advice}") from None
    except ValueError as error:
        raise CommandError(f"{path} is damaged: {error}. {advice}") from None


def _line(value: object) -> bytes:
    return _encode(value).encode() + b"\n"
