import json
import subprocess
import sys

from tests.support.programs import LONG_TIMEOUT
from tests.support.server import ROOT


def test_the_move_benchmark_plays_real_hands_and_checks_the_books():
    arguments = ["moves", "--tables", "3", "--seconds", "1", "--contribute"]
    command = [sys.executable, "-m", "benchmarks.load", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=LONG_TIMEOUT)
    assert done.returncode == 0, done.stderr
    assert "All agree" in done.stderr
    assert json.loads(done.stdout.splitlines()[-1]).keys() >= {"moves_per_s", "p50_ms", "p99_ms"}
