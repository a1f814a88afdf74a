"""`backup` and `restore` as a user runs them, on real servers and both databases."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from filelock import FileLock

from games.models import Move
from gorbclub.ops.backups import archive
from tests.scenes import backup_scenes
from tests.scenes.backup_scenes import AWKWARD, SECOND_FACTOR
from tests.support import engines
from tests.support.server import ROOT, Server, eventually

LATEST_MIGRATION = max((ROOT / "chat/migrations").glob("0*.py")).stem
NEXT_MIGRATION = f"""
import os, signal
from django.db import migrations

def shout(apps, editor):
    for line in apps.get_model("chat", "Line").objects.all():
        line.words += "!"
        line.save()
    if os.environ.get("POWER_CUT"):
        os.kill(os.getpid(), signal.SIGKILL)

class Migration(migrations.Migration):
    dependencies = [("chat", "{LATEST_MIGRATION}")]
    operations = [migrations.RenameField("line", "text", "words"), migrations.RunPython(shout)]
"""


def query(server, sql):
    with closing(sqlite3.connect(server.data_dir / "club.sqlite3")) as database:
        return database.execute(sql).fetchall()


def files_of(server):
    files = (path for path in server.data_dir.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.suffix != ".lock"}


def refusal(server, *arguments, **options):
    done = server.run(*arguments, check=False, **options)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def kept_by(done):
    return Path(done.stdout.split(" is kept in ")[1].strip())


def rows_in(path):
    with archive.read(path) as (header, rows):
        return header.secret_key, {
            section.table: [next(rows) for _ in range(section.rows)] for section in header.sections
        }


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A club that was backed up while its bots played, and has since stopped."""
    server = Server(tmp_path_factory.mktemp("source"))
    staged = server.stage(backup_scenes.full_club)
    backup, moves = server.directory / "club.gorb", "SELECT sum(version) FROM games_table"
    with server.serving():
        eventually(lambda: query(server, "SELECT 1 FROM games_hand WHERE number = 2"), "play")
        before = query(server, moves)
        assert server.run("backup", backup).stderr == ""
        assert query(server, moves) > before
        in_use = refusal(server, "restore", backup)
    assert server.errors() == []
    server.run("backup", stopped := server.directory / "stopped.gorb")
    return SimpleNamespace(server=server, backup=backup, stopped=stopped, in_use=in_use, **staged)


@pytest.fixture
def club(source, tmp_path):
    server = Server(tmp_path)
    shutil.copytree(source.server.data_dir, server.data_dir)
    return server


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """The environment of a gorbclub that has one more migration."""
    return release(tmp_path_factory.mktemp("release"), {"9999_words": NEXT_MIGRATION})


def release(directory, migrations):
    shutil.copytree(ROOT / "chat/migrations", directory / "next_chat")
    for name, text in migrations.items():
        (directory / f"next_chat/{name}.py").write_text(text)
    (directory / "next_settings.py").write_text(
        "from gorbclub.settings import *\nMIGRATION_MODULES = {'chat': 'next_chat'}"
    )
    path = os.pathsep.join(filter(None, [str(directory), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": path, "DJANGO_SETTINGS_MODULE": "next_settings"}


def check_carrying_forward(server, backup):
    newcomer = server.stage(backup_scenes.suspend_and_close)
    said = server.run("restore", backup).stdout
    assert "closed accounts (1), suspensions made or lifted (1)" in said
    assert server.stage(backup_scenes.accounts) == {
        "active": ["Борис", "Ольга"],
        "closed": 1,
        "next_member": newcomer + 1,
    }
    assert "All agree" in server.run("verify").stdout


def test_a_restore_over_the_club_keeps_suspensions_closings_and_ids(club, source):
    check_carrying_forward(club, source.backup)


def test_a_restore_keeps_a_key_that_has_replaced_the_backups(club, source):
    (key := club.data_dir / "secret_key").write_text(new := "a new key" * 9)
    session = club.stage(backup_scenes.start_with_another_key)
    club.run("restore", source.backup)
    assert key.read_text() == new
    assert club.stage(backup_scenes.inspected, session=session)["is_signed_in"]
    club.run("backup", "club.gorb")


def test_a_stopped_club_moves_to_postgresql_and_back(source, tmp_path, next_release):
    assert stat.S_IMODE(source.backup.stat().st_mode) == 0o600
    home, back = Server(tmp_path), tmp_path / "back.gorb"
    with engines.postgresql() as url:
        grown = Server(tmp_path, GORB_DATABASE_URL=url, GORB_DATA_DIR=str(tmp_path / "grown"))
        said = grown.run("restore", source.stopped).stdout
        assert ("kept" in said, "taken for a move" in said) == (False, True)
        assert "All agree" in grown.run("verify").stdout
        with psycopg.connect(url):
            assert "is in use" in refusal(grown, "restore", source.backup)
        with psycopg.connect(url, application_name="gorbclub key redis-0"):
            upgrading = refusal(grown, "migrate", env=grown.env | next_release)
            assert "An older gorbclub is running" in upgrading
        cut = grown.env | next_release | {"POWER_CUT": "1"}
        assert grown.run("restore", source.backup, env=cut, check=False).returncode < 0
        grown.run("backup", back)
        there = grown.stage(backup_scenes.inspected, session=source.session)

        check_carrying_forward(grown, source.backup)
        grown.run("backup", latest := tmp_path / "latest.gorb")
        upgraded = grown.run("restore", latest, env=grown.env | next_release)
        assert rows_in(kept_by(upgraded)) == rows_in(latest)
        with psycopg.connect(url) as database:
            assert database.execute("SELECT words FROM chat_line").fetchall() == [(f"{AWKWARD}!",)]

    assert "Cannot use PostgreSQL" in refusal(grown, "restore", back)
    home.run("restore", back)
    assert home.stage(backup_scenes.inspected, session=source.session) == there
    del there["contents"]
    assert there == {
        "is_signed_in": True,
        "second_factor": SECOND_FACTOR,
        "line": AWKWARD,
        "ledger": "the ledger is append-only",
        "next_notice": source.last_notice + 1,
    }


def test_a_replaced_club_comes_back_plays_on_and_makes_up_its_night(club, source):
    # The bots' hands were called off in between, and every table has fresh seeds.
    dealt_anew = ["Table", "Hand", "Commitment", "Account", "Posting", "Transfer"]
    dealt_anew.append("PendingNews")  # the club in between may have told it
    latest = club.stage(backup_scenes.leave_overnight, leave_out=dealt_anew)
    finished = "SELECT id, seed, finished_at FROM games_hand WHERE finished_at IS NOT NULL"
    hands = query(club, finished)
    tables = query(club, "SELECT * FROM games_table")
    kept = kept_by(club.run("restore", source.backup))
    assert query(club, "SELECT * FROM games_table") != tables
    assert "are carried forward" in club.run("restore", kept).stdout
    assert club.stage(backup_scenes.contents, leave_out=dealt_anew) == latest
    assert query(club, finished) == hands

    night = "SELECT problems, backup_fault FROM gorbclub_nightlyrun WHERE verified_at IS NOT NULL"
    with club.serving():
        assert eventually(lambda: query(club, night), "the nightly job") == [(0, "")]
    assert club.errors() == []
    shelf = sorted(path.name.split("-2")[0] for path in kept.parent.iterdir())
    assert shelf == ["before-restore", "before-restore", "daily", "on-stop", "on-stop"]
    theirs = "SELECT id FROM games_table WHERE turn_seconds = 600"
    [(log,)] = query(club, f"SELECT log FROM games_hand WHERE table_id IN ({theirs})")
    assert [Move(*entry).mover for entry in json.loads(log)] == ["player"]


def test_a_club_in_use_is_not_restored_over(club, source):
    assert "is in use" in source.in_use
    before = files_of(club)
    with closing(sqlite3.connect(club.data_dir / "club.sqlite3")) as reader:
        reader.execute("SELECT * FROM games_table").fetchall()
        assert "in use by another program" in refusal(club, "restore", source.backup)
    assert files_of(club) == before


def test_a_full_disk_or_a_power_cut_in_mid_restore_leaves_every_byte(club, source, next_release):
    before = files_of(club)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    assert "Nothing was restored" in refusal(club, "restore", source.backup, preexec_fn=small_disk)
    assert files_of(club) == before

    cut = club.env | next_release | {"POWER_CUT": "1"}
    assert club.run("restore", source.backup, env=cut, check=False).returncode == -signal.SIGKILL
    drafts = (".part", ".restored")
    assert {
        path: data for path, data in files_of(club).items() if path.suffix not in drafts
    } == before


def test_a_ruined_database_is_replaced_and_its_bytes_are_kept(club, source):
    live, ruin = club.data_dir / "club.sqlite3", b"not a database any more" * 500
    live.write_bytes(ruin)
    done = club.run("restore", source.backup, env=club.env | {"GORB_SECRET_KEY": "another" * 9})
    assert (kept_by(done) / "club.sqlite3").read_bytes() == ruin
    assert query(club, "SELECT text FROM chat_line") == [(AWKWARD,)]
    assert query(club, "SELECT * FROM django_session") == []
    assert "GORB_SECRET_KEY is not this club's key" in done.stderr


def test_an_upgrade_is_backed_up_first_and_only_a_later_release_restores_across_it(
    club, next_release
):
    later, newer = club.env | next_release, club.directory / "newer.gorb"
    unwritable = later | {"GORB_BACKUP_DIR": str(club.directory / "unplugged/disk")}
    assert "could not be backed up first" in refusal(club, "export_hands", env=unwritable)
    with FileLock(club.data_dir / "serve.lock"):
        for command in ("migrate", "export_hands"):
            assert "An older gorbclub is running" in refusal(club, command, env=later)
    assert query(club, "SELECT text FROM chat_line") == [(AWKWARD,)]

    said = club.run("export_hands", env=later).stderr
    [older] = (club.data_dir / "backups").glob("before-upgrade-*.gorb")
    assert str(older) in said
    club.run("backup", newer, env=later)  # of a table that today's model cannot read
    assert "lacks chat.9999_words. Upgrade" in refusal(club, "restore", newer)

    club.run("restore", older, env=later)
    assert query(club, "SELECT words FROM chat_line") == [(f"{AWKWARD}!",)]


def test_a_real_club_taken_for_the_demo_is_backed_up_before_it_is_upgraded(club, next_release):
    said = refusal(club, "serve", "--demo", "--port", str(club.port), env=club.env | next_release)
    [older] = (club.data_dir / "backups").glob("before-upgrade-*.gorb")
    assert str(older) in said
    assert "holds a real club" in said


def test_a_club_that_reads_well_but_is_not_sound_is_kept_as_its_own_files(
    source, club, next_release
):
    with closing(sqlite3.connect(club.data_dir / "club.sqlite3")) as database, database:
        database.execute("UPDATE games_seat SET replaced_by_id = 999999")
    done = club.run("restore", source.backup, env=club.env | next_release)  # nor can it be upgraded
    assert (kept_by(done) / "club.sqlite3").exists()
