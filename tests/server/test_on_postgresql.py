"""Row locks do nothing on SQLite, so the races and the money are run on PostgreSQL as well."""

import os
import subprocess
import sys

from tests.support import engines
from tests.support.server import ROOT

TESTS = [
    "tests/races",
    "tests/banks",
    "tests/realtime",
    "tests/tournaments/test_progress.py",
    "tests/tournaments/test_entries.py",
    "tests/tournaments/test_duplicate.py",
    "tests/tournaments/test_knockouts.py",
    "tests/games/test_casual.py",
    "tests/gorbclub/test_verify_and_export.py",
]


def test_races_and_chips_on_postgresql():
    with engines.postgresql() as url:
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", *TESTS],
            env=os.environ | {"GORB_TEST_DATABASE_URL": url},
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout + done.stderr
