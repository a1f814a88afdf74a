"""A club that is not all there is refused. `tests/server/test_lost_files.py` runs the commands."""

import os
import sqlite3

import pytest
from django.conf import LazySettings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from banks import triggers
from gorbclub.config import data_dir
from gorbclub.ops import database, storage_checks
from gorbclub.ops.backups import create, keys
from tests.support.club import member
from tournaments.models import RatingList


@pytest.fixture
def directory(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    return tmp_path


@pytest.fixture
def file(db, directory, monkeypatch):
    """The database that the checks look at, in place of the tests' own."""
    other = connection.copy("scratch")
    other.settings_dict["NAME"] = directory / "club.sqlite3"
    monkeypatch.setattr(storage_checks, "connection", other)
    yield other.settings_dict["NAME"]
    other.close()


def leave(path):
    path.parent.mkdir(exist_ok=True)
    path.write_text("something")
    return path


def refusal():
    with pytest.raises(ImproperlyConfigured) as refused:
        database.check()
    return str(refused.value)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("trace", ["has_club", "address", "backups/daily.gorb"])
@pytest.mark.parametrize("state", ["missing", "empty", "no tables"])
def test_a_database_that_is_gone_is_not_made_again(directory, file, trace, state):
    leave(directory / trace)
    if state != "missing":
        file.touch()
    if state == "no tables":
        storage_checks.connection.ensure_connection()
    assert "is missing or empty" in refusal()
    assert file.exists() == (state != "missing")


@pytest.mark.sqlite_only
def test_an_emptied_database_keeps_its_log_and_the_backup_directory_is_named(
    directory, file, settings
):
    settings.BACKUP_DIR = directory / "another disk"
    log = leave(directory / "club.sqlite3-wal")
    leave(directory / "secret_key")
    file.touch()
    assert f"backups are in {settings.BACKUP_DIR}" in refusal()
    assert log.read_text() == "something"


@pytest.mark.sqlite_only
def test_a_copy_that_was_saved_as_the_club_stopped_is_named_before_any_backup(directory, file):
    leave(directory / "address")
    rescued = leave(directory / "rescued-1.sqlite3")
    assert f"saved in {rescued}. Rename that to club.sqlite3" in refusal()
    os.utime(rescued, (0, 0))  # from before the club last started
    assert "gorbclub restore FILE" in refusal()


@pytest.mark.sqlite_only
def test_a_damaged_database_is_refused_with_the_remedy(directory, file):
    file.write_bytes(b"not a database" * 500)
    assert f"backups are in {directory / 'backups'}" in refusal()


@pytest.mark.sqlite_only
def test_a_key_alone_or_another_clubs_backups_do_not_stop_a_new_club(directory, file, settings):
    data_dir.secret_key(directory)  # as `check --deploy` does
    settings.BACKUP_DIR = leave(directory / "shared/daily.gorb").parent
    database.check()
    assert not file.exists()


@pytest.mark.sqlite_only
def test_files_that_everybody_could_read_are_made_private(directory, file):
    storage_checks.connection.ensure_connection()
    files = [*directory.glob("club.*"), leave(directory / "secret_key")]
    for each in files:
        each.chmod(0o644)
    database.check()
    assert [each.stat().st_mode & 0o777 for each in files] == [0o600] * 4


@pytest.mark.sqlite_only
def test_a_sqlite_without_returning_is_refused(file, monkeypatch):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.35 or later is required (found 3.34.1). Upgrade" in refusal()


@pytest.mark.parametrize("content", [None, b"", b"\0\0\0", b"\xff\xfe"])
def test_the_key_of_a_club_with_members_is_not_made_again(db, directory, content):
    member("Anna")
    if content is not None:
        (directory / "secret_key").write_bytes(content)
    assert "gorbclub secret_key --from-backup FILE" in refusal()
    assert data_dir.stored_key(directory) == ""


def test_a_directory_that_has_held_a_club_is_given_no_key(directory):
    data_dir.mark(directory)
    with pytest.raises(ImproperlyConfigured, match="secret key is gone"):
        data_dir.secret_key(directory)


def test_naming_the_setting_does_not_read_the_key(directory):
    """`restore` and the log's redaction both name it, in a directory that may have lost its key."""
    named = LazySettings()
    named.configure(SECRET_KEY=data_dir.LazyKey(lambda: data_dir.secret_key(directory)))
    assert named.SECRET_KEY is named.SECRET_KEY
    assert not (directory / "secret_key").exists()
    assert named.SECRET_KEY.encode() == (directory / "secret_key").read_bytes()


def test_a_club_whose_key_is_in_the_environment_needs_no_file(db, directory, monkeypatch):
    member("Anna")
    monkeypatch.setenv("GORB_SECRET_KEY", "given" * 9)
    database.prepare()
    assert data_dir.has_held_a_club(directory)
    assert not (directory / "secret_key").exists()


def test_a_lost_key_comes_back_from_a_backup_and_a_good_one_is_never_replaced(
    committing, settings, tmp_path
):
    member("Anna")
    create.back_up(taken := tmp_path / "club.gorb")
    settings.DATA_DIR = tmp_path
    keys.record("another club's")
    with pytest.raises(CommandError, match="is not this club's"):
        call_command("secret_key", "--from-backup", taken)
    keys.record()
    call_command("secret_key", "--from-backup", taken)
    with pytest.raises(CommandError, match="holds a key already"):
        call_command("secret_key", "--new")
    assert data_dir.secret_key(tmp_path) == str(settings.SECRET_KEY)
    (tmp_path / "secret_key").write_text("")
    call_command("secret_key", "--new")
    assert data_dir.secret_key(tmp_path) != str(settings.SECRET_KEY)


def test_an_upgrade_that_was_interrupted_in_its_ratings_is_finished(committing, directory):
    RatingList.objects.update_or_create(pk=1, defaults={"needs_rebuild": True})
    database.prepare(to_serve=True)
    assert not RatingList.objects.get().needs_rebuild


@pytest.mark.sqlite_only
@pytest.mark.parametrize("has_ledger", [False, True])
def test_a_first_start_that_was_interrupted_gets_its_triggers(committing, directory, has_ledger):
    data_dir.secret_key(directory)
    if has_ledger:
        member("Anna")
    connection.cursor().execute("DROP TRIGGER banks_posting_no_delete")
    database.prepare()
    is_left_for_verify = bool(triggers.missing())
    triggers.install()
    assert is_left_for_verify == has_ledger


def test_a_newer_database_is_refused_and_a_running_process_turns_unhealthy(db, directory, client):
    assert client.get("/healthz").json()["database"] == "ok"
    MigrationRecorder(connection).record_applied("games", "0999_from_the_future")
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["database"]) == (503, "down")
    said = refusal()
    assert "lacks games.0999_from_the_future" in said
    assert f"before-upgrade backup in {directory / 'backups'}" in said
