import errno
import gzip
import os
import re
import tracemalloc
from collections import Counter
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from gorbclub.ops import database
from gorbclub.ops.backups import archive, atomic_files, automatic, create, keys, rows
from gorbclub.ops.backups.automatic import Occasion
from tests.support.club import members

ROWS = [[number, "Ёжик\n"] for number in range(5)]
HEADER = archive.Header(
    "0.1.0",
    datetime(2030, 3, 1, 18, 0, 0, 123456, UTC),
    [("accounts", "0001_initial")],
    [archive.Section("accounts_player", ["id", "name"], len(ROWS), 9)],
    "key",
)
archive.write(_file := BytesIO(), HEADER, ROWS)
SOUND = _file.getvalue()


def edited(old, new):
    assert old in gzip.decompress(SOUND)
    return gzip.compress(gzip.decompress(SOUND).replace(old, new, 1))


def read(path, data):
    path.write_bytes(data)
    with archive.read(path) as (header, stored):
        return header, list(stored)


def test_a_backup_reads_back_as_it_was_written(tmp_path):
    assert read(tmp_path / "b", SOUND) == (HEADER, ROWS)


def test_a_key_that_a_later_release_adds_to_a_section_is_passed_over(tmp_path):
    @dataclass(frozen=True)
    class Fuller(archive.Section):
        note: str = ""

    fuller = replace(HEADER, sections=[Fuller(**asdict(each)) for each in HEADER.sections])
    archive.write(file := BytesIO(), fuller, ROWS)
    assert read(tmp_path / "b", file.getvalue()) == (HEADER, ROWS)


@pytest.mark.parametrize(("name", "is_final"), [("club.gorb", True), ("daily-2030.gorb", False)])
def test_a_nightly_backup_from_1_0_is_not_taken_for_a_move(tmp_path, name, is_final):
    (tmp_path / name).write_bytes(edited(b',"database":"","is_final":true', b""))
    assert archive.header_of(tmp_path / name).is_final == is_final


def test_no_cut_and_no_flipped_bit_gives_another_club(tmp_path):
    for at in range(len(SOUND)):
        with pytest.raises(CommandError):
            read(tmp_path / "b", SOUND[:at])
        flipped = SOUND[:at] + bytes([SOUND[at] ^ 1 << at % 8]) + SOUND[at + 1 :]
        try:
            found = read(tmp_path / "b", flipped)
        except CommandError:
            continue
        assert found == (HEADER, ROWS)  # some of gzip's own bytes say nothing


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (b"SQLite format 3\0", "not a gorbclub backup"),
        (gzip.compress(b"-- PostgreSQL database dump"), "not a gorbclub backup"),
        (gzip.decompress(SOUND), "not unpacked"),
        (SOUND[:-4], "cut short"),
        (SOUND * 2, "follows its end"),
        (edited(b"[3,", b"[4,"), "checksum"),
        (edited(b'"rows":5', b'"rows":6'), "rows are missing"),
        (edited(b'"sections"', b'"parts"'), "header is incomplete"),
        (edited(b"backup/1", b"backup/2"), "newer gorbclub"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_restore_says_what_is_wrong_with_a_file_and_touches_nothing(tmp_path, settings, data, said):
    settings.DATA_DIR = tmp_path / "data"
    (tmp_path / "b").write_bytes(data)
    with pytest.raises(CommandError, match=said):
        call_command("restore", tmp_path / "b")
    assert not settings.DATA_DIR.exists()


def test_a_backup_takes_every_column_of_every_model(committing, tmp_path):
    sections = create.back_up(tmp_path / "b").sections
    assert {each.table: set(each.columns) for each in sections} == {
        model._meta.db_table: {field.column for field in model._meta.local_concrete_fields}
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    }


def test_no_migration_is_squashed_since_a_backup_names_each_one():
    assert MigrationLoader(None).replacements == {}


def test_a_table_goes_in_and_out_without_being_held_in_memory(db):
    count, width, expiry = 10_000, 2000, "2030-03-01T18:00:00.000001+00:00"
    section = archive.Section("django_session", list(rows.fields_of(Session)), count, None)
    tracemalloc.start()
    try:
        rows.load(Session, section, ([str(n), f"{n:{width}}", expiry] for n in range(count)))
        assert sum(row[2] == expiry for row in rows.read(Session)) == count
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < count * width / 2


def test_a_backup_overwrites_nothing_but_a_backup(committing, tmp_path, settings):
    (letter := tmp_path / "letter.txt").write_text("Dear Anna")
    (older := tmp_path / "older.gorb").write_bytes(SOUND)
    with pytest.raises(CommandError, match="This club is empty"):
        create.back_up(older)
    members(1)
    refused = {letter: "not a backup", tmp_path: "not a file"}
    own = [settings.DATA_DIR / "secret_key", settings.DATA_DIR / "serve.lock"]
    if connection.vendor == "sqlite":
        live = Path(connection.settings_dict["NAME"])
        (link := tmp_path / "link").symlink_to(live)
        own += [link, Path(f"{live}-journal")]
    for target, said in (refused | dict.fromkeys(own, "club's own files")).items():
        with pytest.raises(CommandError, match=said):
            call_command("backup", target)
    assert (letter.read_text(), older.read_bytes()) == ("Dear Anna", SOUND)
    call_command("backup", older)
    assert create.check_file(older).rows > len(ROWS)


def test_a_backup_that_fails_leaves_the_last_one_and_no_part(committing, tmp_path, monkeypatch):
    def fill_the_disk(file, *_):
        file.write(SOUND[:40])
        raise OSError(errno.ENOSPC, "No space left on device")

    members(1)
    (older := tmp_path / "club.gorb").write_bytes(SOUND)
    (abandoned := tmp_path / f"{atomic_files.PREFIX}killed{atomic_files.SUFFIX}").touch()
    os.utime(abandoned, (0, 0))
    monkeypatch.setattr(archive, "write", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", older)
    assert (list(tmp_path.iterdir()), older.read_bytes()) == ([older], SOUND)


@pytest.fixture
def shelf(db, tmp_path, settings, clock, monkeypatch):
    """The names in the backup directory, without their club's tag. The files are empty."""
    settings.BACKUP_DIR, settings.BACKUP_DAYS = tmp_path, 2
    monkeypatch.setattr(create, "back_up", lambda path: path.touch() or HEADER)
    return lambda: sorted(re.sub("-[0-9a-f]{8}$", "", path.stem) for path in tmp_path.iterdir())


def test_rotation_counts_days_that_have_backups_and_spares_other_files(shelf, tmp_path, clock):
    (tmp_path / "daily-mine.gorb").touch()
    (tmp_path / "before-restore-2020-01-01-000000.gorb").touch()
    for occasion, hours in [(Occasion.DAILY, h) for h in (0, 24, 24 * 7, 1, 1)] + [
        (Occasion.SUSPECT, 24)
    ] * 3:
        clock.shift(hours * 3600)
        automatic.add(occasion)
    assert shelf() == [
        "before-restore-2020-01-01-000000",
        "daily-2030-03-02-180000",
        "daily-2030-03-09-180000",
        "daily-2030-03-09-200000",
        "daily-mine",
        "suspect-2030-03-11-200000",
        "suspect-2030-03-12-200000",
    ]
    clock.move_to(datetime(2001, 1, 1, tzinfo=UTC))
    assert automatic.add(Occasion.DAILY).exists()


def test_stops_and_tournaments_neither_pile_up_nor_push_out_the_nights(shelf, clock):
    automatic.add(Occasion.DAILY)
    for _ in range(4 * 8):
        clock.shift(3 * 3600)
        automatic.add(Occasion.STOP)
        automatic.add(Occasion.TOURNAMENT)
    assert Counter(name.split("-2030")[0] for name in shelf()) == {
        "daily": 1,
        "on-stop": 4,
        "after-tournament": 4,
    }


def test_a_club_removes_only_its_own_backups(shelf, tmp_path, clock, monkeypatch):
    theirs = [automatic.add(Occasion.DAILY)]  # an empty club in the same place
    members(1)
    with monkeypatch.context() as copy:
        copy.setitem(connection.settings_dict, "NAME", "a copy of the club")
        theirs.append(automatic.add(Occasion.DAILY))
    theirs.append(tmp_path / "daily-2020-01-01-000000.gorb")  # as 1.0.0 named them
    theirs[-1].write_bytes(edited(b'"secret_key":"key"', b'"secret_key":"other"'))
    (tmp_path / "daily-2020-01-02-000000.gorb").write_bytes(SOUND)
    ours = []
    for _ in range(4):
        ours.append(automatic.add(Occasion.DAILY))
        clock.shift(24 * 3600)
    assert sorted(tmp_path.iterdir()) == sorted(theirs + ours[-2:])


def test_a_backup_says_whether_the_club_was_stopped(committing, tmp_path, settings):
    members(1)
    call_command("backup", tmp_path / "stopped")
    with FileLock(settings.DATA_DIR / "serve.lock"):
        call_command("backup", tmp_path / "served")
    assert [create.check_file(tmp_path / name).is_final for name in ("stopped", "served")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("was_replaced", [True, False])
def test_a_restore_that_is_cut_off_leaves_the_key_that_goes_with_the_database(
    committing, tmp_path, settings, monkeypatch, was_replaced
):
    settings.DATA_DIR = tmp_path
    (tmp_path / "secret_key").write_text("old")
    keys.record("old")
    with monkeypatch.context() as power_cut:
        power_cut.setattr(keys, "finish_replacing", lambda: None)
        with keys.replacing("new"):
            if was_replaced:
                keys.record("new")
    database.check()
    assert (tmp_path / "secret_key").read_text() == ("new" if was_replaced else "old")
    assert not (tmp_path / "secret_key.restored").exists()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_sees_progress(tmp_path, capsys, monkeypatch, is_terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_terminal)
    (tmp_path / "b").write_bytes(SOUND)
    create.check_file(tmp_path / "b")
    assert ("Checking" in capsys.readouterr().err) == is_terminal
