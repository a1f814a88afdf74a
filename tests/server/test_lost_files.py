"""The real commands, on a data directory that is not as the club left it."""

import os
import shutil
import subprocess

import pytest

from tests.scenes import club_scenes
from tests.support.server import PROGRAM, TIMEOUT
from tests.support.sockets import hear, open_socket, say

pytestmark = pytest.mark.sqlite_only


def refusal(server, *arguments):
    done = server.run(*arguments, check=False, timeout=TIMEOUT)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (1, "", False), done.stderr
    return done.stderr


def test_a_club_whose_log_is_deleted_stops_and_one_whose_files_are_lost_is_restored(
    idle_server, either_server
):
    server, data = idle_server, idle_server.data_dir
    with server.serving():
        table = server.stage(club_scenes.table, names=["Anna", "Борис"], turn_seconds=120)
        with open_socket(server, table["path"], table["sessions"]["Борис"]) as player:
            say(player, type="move", id="1", version=hear(player, "view")["version"], action="keep")
            hear(player, "ack")
        for suffix in ("-wal", "-shm"):
            (data / f"club.sqlite3{suffix}").unlink(missing_ok=True)
        assert server.process.wait(TIMEOUT) == 1
    assert server.output().endswith("has been saved. Start the club again.\n")

    (data / "backups").mkdir(exist_ok=True)
    server.run("backup", backup := data / "backups/by-hand.gorb")
    moves = "print([move.action for move in Hand.objects.get().moves])"
    assert server.run("shell", "-v0", "-c", moves).stdout == "['keep']\n"

    (data / "secret_key").unlink()
    assert "secret_key --from-backup FILE" in refusal(server, "serve", "--port", "0")
    (data / "club.sqlite3").write_bytes(b"")
    for command in (["migrate"], ["backup", "club.gorb"]):
        assert f"backups are in {backup.parent}" in refusal(server, *command)
    server.run("restore", backup)
    assert "All agree" in server.run("verify").stdout


def test_a_read_only_directory_is_refused_with_the_remedy(idle_server):
    command = [PROGRAM, "serve", "--port", "0"]
    if os.geteuid() == 0:  # who may otherwise write anywhere
        if not shutil.which("setpriv"):
            pytest.skip("as root, this needs setpriv")
        command = ["setpriv", "--bounding-set=-dac_override", *command]
    idle_server.data_dir.chmod(0o555)
    options = {"capture_output": True, "text": True, "timeout": TIMEOUT}
    said = subprocess.run(command, env=idle_server.env, **options).stderr
    assert said.startswith(f"gorbclub: Cannot write to {idle_server.data_dir}: it is read-only")
