"""`simulate --faults`: a few seeds, and proof that its checks can fail."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.support.server import Server

# What is done to the program, what the simulation must then say, and the faults that show it.
PLANTED = {
    "a repeated move is not known": (
        "games.engine.moves._earlier_move = lambda *_: None",
        "but was answered",
        "doubled",
    ),
    "a spectator gets a player's view": (
        "real = games.engine.table_view.frame_for; games.engine.table_view.frame_for ="
        " lambda views, viewer: real(views, viewer or min(views['private'], default=None))",
        "viewer None",
    ),
    "an outage is not forgiven": (
        "o = gorbclub.ops.deadlines.outages; o.restart_clocks = o.forgive = lambda *_: None",
        r"was timed out after|paid \S+ s for a turn that ran",
        "crash",
    ),
    "a closing table keeps its stacks": (
        "real = games.engine.chips.post; games.engine.chips.post = lambda live, key, *rest:"
        " 'cash_out' in key or real(live, key, *rest)",
        "chips are stranded",
    ),
    "the version is not checked": (
        "c.Memory.take = lambda self, code, _version: self._tables.pop(code, None)",
        "went back to version|were lost or changed|refused in its own turn|remembered wrongly",
        "wrong process",
    ),
    "a table is remembered before its commit": (
        "real = c._save; c._save = lambda lives: (real(lives), c.memory.keep(lives))",
        "which is not stored",
        "failed commit",
    ),
    "a table is remembered after a failed change": (
        "real = c._lock; c._lock = lambda *ids, **how:"
        " (lives := real(*ids, **how), c.memory.keep(list(lives.values())))[0]",
        "which is not stored|remembered wrongly",
        "failed commit",
    ),
    "a refusal is answered from stale memory": (
        "real = c._run_alone; tried = lambda job: [c.Outcome.of(lambda: job.change(deepcopy(e)))"
        " for e in c.memory._tables.values() if e.table.pk == job.key and e.to_move];"
        " c._run_alone = lambda job, *rest: next("
        "(o for o in tried(job) if getattr(o.failure, 'code', '') == 'stale'), None)"
        " or real(job, *rest)",
        "refused in its own turn",
        "wrong process",
    ),
    "an answer is given before the commit": (
        "w.Backlog.do = c.transaction.atomic(w.Backlog.do)",
        "is stored as None, but was answered",
        "failed commit",
    ),
}
SEARCH = "--runs", "50", "--players", "2"


@pytest.fixture
def program(tmp_path):
    return Server(tmp_path)


def simulate(program, *arguments, planted="pass", often=()):
    """Every seed has the faults in `often` at their highest rate, so that a search is short."""
    code = (
        "import django, gorbclub.cli as cli; set_up = django.setup\n"
        "def plant():\n"
        "    set_up()\n"
        "    import games.engine.chips, games.engine.moves, games.engine.table_view\n"
        "    import gorbclub.ops.deadlines.outages\n"
        "    import games.engine.changes as c, core.db.writer as w; from copy import deepcopy\n"
        "    from gorbclub.simulation.faults import _CHANCES\n"
        f"    _CHANCES.update({{kind: [max(_CHANCES[kind])] for kind in {often}}})\n"
        f"    {planted}\n"
        "django.setup = plant; cli.main()"
    )
    command = [sys.executable, "-c", code, "simulate", "--faults", *arguments]
    return subprocess.run(command, env=program.env, capture_output=True, text=True, check=False)


def test_a_few_seeds_keep_every_promise_through_every_kind_of_fault(program):
    done = simulate(
        program, "--runs", "6", "--json", often=["crash in a bulk action", "broken step"]
    )
    assert done.returncode == 0, done.stderr
    struck = json.loads(done.stdout).keys()
    assert {"dropped", "doubled", "delayed", "stall", "crash", "player gone"} <= struck
    assert {"failed statement", "failed commit", "unconfirmed commit"} <= struck
    assert {"batch of several tables", "failed batch", "broken step", "timer"} <= struck
    assert {"version conflict", "two processes holding one table", "moved socket"} <= struck
    assert {"crash of one process", "crash in a bulk action"} <= struck


def test_a_stormy_tournament_still_places_all_its_players(program):
    done = simulate(program, "--players", "5", "--table-size", "2", "--rounds", "1", "--json")
    assert [row["place"] for row in json.loads(done.stdout)["standings"]] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught(program, bug):
    planted, verdict, *often = PLANTED[bug]
    done = simulate(program, *SEARCH, planted=planted, often=often)
    assert done.returncode == 1
    assert re.search(verdict, done.stderr)


def test_a_failure_replays_step_for_step_from_the_command_that_it_prints(program):
    planted, verdict, *often = PLANTED["an outage is not forgiven"]
    everything = simulate(program, *SEARCH, "--trace", planted=planted, often=often).stderr
    found = everything.rpartition("kept every promise")[2]
    assert re.search(verdict, found)
    printed = shlex.split(found.rpartition("gorbclub simulate --faults")[2])
    again = simulate(program, *printed, planted=planted, often=often).stderr
    steps = [[line for line in run.splitlines() if "  step: " in line] for run in (found, again)]
    assert len(steps[0]) > 20
    assert steps[0] == steps[1]
    assert found.splitlines()[-2:] == again.splitlines()[-2:]
