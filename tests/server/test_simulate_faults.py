"""`simulate --faults`: a few seeds, and proof that its checks can fail."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.server import planted_bugs as bugs
from tests.support.server import ROOT, Server

# For each bug: what the simulation must then say, and any faults that are needed to show it.
PLANTED = {
    bugs.repeated_move_is_not_recognized: ("but was answered", "doubled"),
    bugs.spectator_gets_a_players_view: ("viewer None",),
    bugs.outage_costs_players_time: (
        r"was timed out after|paid \S+ s for a turn that ran",
        "crash",
    ),
    bugs.one_tap_skips_the_pause_for_all: ("was not waited for",),
    bugs.closing_table_keeps_its_stacks: ("chips are stranded",),
    bugs.version_is_not_checked: (
        "went back to version|were lost or changed|refused in its own turn|remembered wrongly",
        "wrong process",
    ),
    bugs.table_is_cached_before_its_commit: ("which is not stored", "failed commit"),
    bugs.table_is_cached_after_a_failed_change: (
        "which is not stored|remembered wrongly",
        "failed commit",
    ),
    bugs.refusal_comes_from_a_stale_cache: ("refused in its own turn", "wrong process"),
    bugs.answer_is_given_before_the_commit: (
        "is stored as None, but was answered",
        "failed commit",
    ),
}
SEARCH = "--runs", "50", "--players", "2"


@pytest.fixture
def program(tmp_path):
    return Server(tmp_path)


def simulate(program, *arguments, planted=None, often=()):
    """Every seed has the faults in `often` at their highest rate."""
    command = [sys.executable, "-m", bugs.__name__, planted.__name__ if planted else ""]
    command += [",".join(often), "simulate", "--faults", *arguments]
    return subprocess.run(
        command, env=program.env, cwd=ROOT, capture_output=True, text=True, check=False
    )


def test_a_few_seeds_keep_every_promise_through_every_kind_of_fault(program):
    done = simulate(
        program, "--runs", "6", "--json", often=["crash in a bulk action", "broken step"]
    )
    assert done.returncode == 0, done.stderr
    occurred = json.loads(done.stdout).keys()
    assert {"dropped", "doubled", "delayed", "stall", "crash", "player gone"} <= occurred
    assert {"failed statement", "failed commit", "unconfirmed commit"} <= occurred
    assert {"batch of several tables", "failed batch", "broken step", "timer"} <= occurred
    assert {"version conflict", "two processes holding one table", "moved socket"} <= occurred
    assert {"crash of one process", "crash in a bulk action"} <= occurred


def test_a_tournament_with_faults_still_places_all_its_players(program):
    done = simulate(program, "--players", "5", "--table-size", "2", "--rounds", "1", "--json")
    assert [row["place"] for row in json.loads(done.stdout)["standings"]] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught(program, bug):
    verdict, *often = PLANTED[bug]
    done = simulate(program, *SEARCH, planted=bug, often=often)
    assert done.returncode == 1
    assert re.search(verdict, done.stderr)


def test_a_failure_replays_step_for_step_from_the_command_that_it_prints(program):
    planted = bugs.outage_costs_players_time
    verdict, *often = PLANTED[planted]
    everything = simulate(program, *SEARCH, "--trace", planted=planted, often=often).stderr
    found = everything.rpartition("kept every promise")[2]
    assert re.search(verdict, found)
    printed = shlex.split(found.rpartition("gorbclub simulate --faults")[2])
    again = simulate(program, *printed, planted=planted, often=often).stderr
    steps = [[line for line in run.splitlines() if "  step: " in line] for run in (found, again)]
    assert len(steps[0]) > 20
    assert steps[0] == steps[1]
    assert found.splitlines()[-2:] == again.splitlines()[-2:]
