import os
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import pytest

from core import pool


def test_it_computes_elsewhere_while_running_and_here_otherwise():
    with pool.running():
        assert pool.compute(os.getpid) != os.getpid()
    assert pool.compute(os.getpid) == os.getpid()


def test_a_worker_that_dies_costs_one_computation():
    with pool.running():
        with pytest.raises(BrokenProcessPool):
            pool.compute(os._exit, 1)
        assert pool.compute(abs, -2) == 2


def test_workers_do_not_outlive_a_parent_that_is_killed():
    code = (
        "import os; from core import pool; running = pool.running(); running.__enter__();"
        " print(pool.compute(abs, -2), flush=True); os._exit(9)"
    )
    # The pipe stays open for as long as any process that inherited it lives.
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.strip()) == (9, b"2")
