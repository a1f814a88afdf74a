"""What is done to the embedded server's data directory."""

import subprocess
import time

from core.db.sqlite import wal
from tests.faults.scenarios import Scenario, kill
from tests.support import cluster as clusters
from tests.support.server import TIMEOUT, eventually

CHURN = """
import os
from django.db import connection, transaction

connection.cursor().execute("CREATE TABLE IF NOT EXISTS churn (id PRIMARY KEY, padding)")
largest, log = 0, f"{connection.settings_dict['NAME']}-wal"
for _ in range(300):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("REPLACE INTO churn VALUES (1, randomblob(200000))")
    largest = max(largest, os.path.getsize(log))
print(largest)
"""


def delete_log(evening, suffixes=(("-wal", "-shm"), ("-wal",), ("-shm",))):
    """Delete SQLite's -wal and -shm files under the embedded server: both, and then each."""
    program, data = evening.cluster.programs["serve"], evening.cluster.server.data_dir
    for deleted in suffixes:
        with evening.fault():
            for suffix in deleted:
                (data / f"club.sqlite3{suffix}").unlink(missing_ok=True)
            time.sleep(1)
            acknowledged = evening.players.acknowledged
            assert program.process.wait(TIMEOUT) == 1
            assert evening.players.acknowledged == acknowledged, "it went on acknowledging"
            assert program.log.read_text().endswith("has been saved. Start the club again.\n")
            evening.cluster.start("serve")


def lose_files(evening):
    """Kill the embedded server and empty its database, then delete its key. Each is refused."""
    server, program = evening.cluster.server, evening.cluster.programs["serve"]
    database, key = server.data_dir / "club.sqlite3", server.data_dir / "secret_key"
    backups = server.data_dir / "backups"
    server.run("nightly")

    def assert_refused_with(remedy):
        said = server.run("serve", "--port", "0", check=False, timeout=TIMEOUT).stderr
        assert f"gorbclub {remedy} FILE" in said, said
        assert str(backups) in said, said

    with evening.fault():
        program.kill()
        whole = database.read_bytes()
        database.write_bytes(b"")
        assert_refused_with("restore")
        database.write_bytes(whole)  # the latest moves are in the log, which must have been left
        evening.cluster.start("serve")
    with evening.fault():
        program.kill()
        key.unlink()
        assert_refused_with("secret_key --from-backup")
        server.run("secret_key", "--from-backup", str(max(backups.glob("daily-*.gorb"))))
        evening.cluster.start("serve")


def checkpoint_beside(evening):
    """Have two commands write and checkpoint 60 MB each beside the server, and then kill it."""
    server = evening.cluster.server
    command = [*evening.cluster.programs["serve"].command[:1], "shell", "-v0", "-c", CHURN]
    with evening.fault():
        options = {"env": server.env, "stdout": subprocess.PIPE}
        writers = [subprocess.Popen(command, **options) for _ in range(2)]
        try:
            eventually(lambda: None not in [each.poll() for each in writers], "the commands")
            largest = max(int(each.stdout.read() or -1) for each in writers)
            assert not any(each.returncode for each in writers), "a command failed"
        finally:
            for each in writers:
                each.kill()
        assert largest < 4 * wal.CHECKPOINT_BYTES, f"the log grew to {largest} bytes"
    kill(evening, "serve")


SCENARIOS = {
    "deleted-log": Scenario(clusters.embedded, delete_log),
    "lost-files": Scenario(clusters.embedded, lose_files),
    "checkpoints": Scenario(clusters.embedded, checkpoint_beside),
}
