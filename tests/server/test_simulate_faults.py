"""`simulate --faults`: a few seeds, and proof that its checks can fail."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.support.server import Server

# What is done to the program, and what the simulation must then say.
PLANTED = {
    "a repeated move is not known": (
        "games.moves._earlier_move = lambda *_: None",
        "but was answered",
    ),
    "a spectator gets a player's view": (
        "real = games.table_view.frame_for; games.table_view.frame_for ="
        " lambda views, viewer: real(views, viewer or min(views['private'], default=None))",
        "viewer None",
    ),
    "an outage is not forgiven": (
        "o = gorbclub.deadlines.outages; o.restart_clocks = o.forgive = lambda *_: None",
        r"was timed out after|paid \S+ s for a turn that ran",
    ),
    "a closing table keeps its stacks": (
        "real = games.chips.post; games.chips.post = lambda live, key, *rest:"
        " 'cash_out' in key or real(live, key, *rest)",
        "chips are stranded",
    ),
}
SEARCH = "--seed", "21", "--runs", "50", "--players", "2"  # any start would do; this one is quick


@pytest.fixture
def program(tmp_path):
    return Server(tmp_path)


def simulate(program, *arguments, planted="pass"):
    code = (
        "import django, gorbclub.cli as cli; set_up = django.setup\n"
        "def plant():\n"
        "    set_up()\n"
        "    import games.chips, games.moves, games.table_view, gorbclub.deadlines.outages\n"
        f"    {planted}\n"
        "django.setup = plant; cli.main()"
    )
    command = [sys.executable, "-c", code, "simulate", "--faults", *arguments]
    return subprocess.run(command, env=program.env, capture_output=True, text=True, check=False)


def test_a_few_seeds_keep_every_promise_through_every_kind_of_fault(program):
    done = simulate(program, "--runs", "6", "--json")
    assert done.returncode == 0, done.stderr
    struck = json.loads(done.stdout).keys()
    assert {"dropped", "doubled", "delayed", "stall", "crash", "player gone"} <= struck
    assert {"failed statement", "failed commit", "unconfirmed commit"} <= struck


def test_a_stormy_tournament_still_places_all_its_players(program):
    done = simulate(program, "--players", "5", "--table-size", "2", "--rounds", "1", "--json")
    assert [row["place"] for row in json.loads(done.stdout)["standings"]] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught(program, bug):
    planted, verdict = PLANTED[bug]
    done = simulate(program, *SEARCH, planted=planted)
    assert done.returncode == 1
    assert re.search(verdict, done.stderr)


def test_a_failure_replays_step_for_step_from_the_command_that_it_prints(program):
    planted, verdict = PLANTED["an outage is not forgiven"]
    later = "--seed", "28"  # the first failure from here on is long enough to be worth replaying
    everything = simulate(program, *SEARCH, *later, "--trace", planted=planted).stderr
    found = everything.rpartition("kept every promise")[2]
    assert re.search(verdict, found)
    printed = shlex.split(found.rpartition("gorbclub simulate --faults")[2])
    again = simulate(program, *printed, planted=planted).stderr
    steps = [[line for line in run.splitlines() if "  step: " in line] for run in (found, again)]
    assert len(steps[0]) > 20
    assert steps[0] == steps[1]
    assert found.splitlines()[-2:] == again.splitlines()[-2:]
