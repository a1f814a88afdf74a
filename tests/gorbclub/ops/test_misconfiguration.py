"""A command that is run with the wrong settings says so."""

from dataclasses import replace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection

from gorbclub import celery
from gorbclub.ops import backend_checks
from gorbclub.ops.backups import automatic, create, keys
from gorbclub.ops.backups.restore import replacement
from gorbclub.ops.backups.restore.reconciliation import Outcome
from gorbclub.server import startup
from tests.support.club import member


def test_a_backup_of_nothing_is_refused(committing, tmp_path, settings):
    with pytest.raises(CommandError) as refused:
        call_command("backup", tmp_path / "b")
    place = settings.DATA_DIR if connection.vendor == "sqlite" else connection.settings_dict["NAME"]
    assert f"{place} is EMPTY" in str(refused.value)
    assert not (tmp_path / "b").exists()


def test_restore_says_what_the_file_holds(committing, tmp_path, capsys, monkeypatch):
    empty = create.back_up(tmp_path / "empty")
    member("Anna")
    restored = replacement.Restored(
        create.back_up(kept := tmp_path / "kept"), kept, False, Outcome()
    )
    monkeypatch.setattr(replacement, "restore", lambda file: restored)
    call_command("restore", kept)
    out, err = capsys.readouterr()
    assert ("Members: 1, tournaments: 0, hands: 0." in out, err) == (True, "")

    restored = replace(restored, header=empty)
    call_command("restore", tmp_path / "empty")
    err = capsys.readouterr().err
    assert "holds an EMPTY club" in err
    assert f"To undo this: gorbclub restore {kept}" in err


@pytest.mark.parametrize("is_noted", [True, False], ids=["noted", "known from sessions"])
def test_a_backup_with_another_key_is_refused(committing, client, tmp_path, settings, is_noted):
    anna = member("Anna")
    if is_noted:
        keys.record()
    else:
        client.force_login(anna)
    call_command("backup", tmp_path / "ours")
    settings.SECRET_KEY = "another" * 9
    for command in (["backup", tmp_path / "theirs"], ["nightly"]):
        with pytest.raises(ImproperlyConfigured, match="last ran with a different secret key"):
            call_command(*command)
    keys.record()  # as starting the club with it does
    call_command("backup", tmp_path / "changed")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["changed", "ours"]


@pytest.mark.postgresql_only
def test_commands_refuse_a_key_that_is_not_the_running_clubs(committing, tmp_path, settings):
    member("Anna")
    with connection.cursor() as cursor:
        cursor.execute(f"SET application_name = 'gorbclub {backend_checks._digest('key')} redis-0'")
        try:
            call_command("backup", tmp_path / "ours")
            settings.SECRET_KEY = "another" * 9
            for command in (
                ["backup", tmp_path / "theirs"],
                ["nightly"],
                ["member", "Anna", "--remove-two-step"],
                ["setup_link"],
            ):
                with pytest.raises(ImproperlyConfigured, match="different secret key"):
                    call_command(*command)
        finally:
            cursor.execute("RESET application_name")
    assert [path.name for path in tmp_path.iterdir()] == ["ours"]


@pytest.mark.postgresql_only
def test_a_postgresql_that_cannot_be_used_names_the_setting(db, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", "never_made")
    with pytest.raises(ImproperlyConfigured, match=r"never_made.*Check GORB_DATABASE_URL"):
        backend_checks.check_connection()


@pytest.mark.parametrize(
    ("directory", "days", "warns"),
    [("", 14, False), ("new", 14, False), ("file", 14, True), ("a/b", 14, True), ("a/b", 0, False)],
)
def test_a_backup_directory_that_cannot_be_used_is_a_warning(
    tmp_path, settings, caplog, directory, days, warns
):
    (tmp_path / "file").touch()
    settings.BACKUP_DIR, settings.BACKUP_DAYS = tmp_path / directory, days
    automatic.warn_if_unusable()
    assert (f"No backup can be kept in {settings.BACKUP_DIR}" in caplog.text) == warns
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_worker_that_only_sweeps_has_a_role_of_its_own(monkeypatch):
    monkeypatch.setattr(startup, "prepare_process", (roles := []).append)
    for queues in (["sweep"], ["default", "sweep"], None):
        celery._prepare_worker({"queues": queues})
    assert roles == ["sweep", "worker", "worker"]
