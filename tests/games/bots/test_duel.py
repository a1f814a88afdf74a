import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.duel import Result, Score, play_deal


def duel(*arguments):
    call_command("duel", *map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize("players", range(2, 8))
def test_a_bot_has_no_edge_over_itself(players):
    for number in range(5):
        assert play_deal("greedy", "greedy", players, 0, number).antes == pytest.approx(0)


def test_the_interval_is_students_over_deals():
    result = Result.of([Score(antes, 0) for antes in (1, 2, 3, 4, 5, 6)])
    assert (result.edge, result.margin) == (3.5, pytest.approx(1.963, rel=0.005))


def test_the_expert_beats_greedy_and_the_seer_beats_it():
    expert, seer = (
        json.loads(duel(bot, "greedy", "--players", 2, "--deals", 60, "--json"))
        for bot in ("expert", "seer")
    )
    assert 0 < expert["ci95"][0] < expert["edge"] < expert["ci95"][1] < seer["edge"]


def test_the_seed_decides_the_result_and_the_number_of_processes_does_not():
    arguments = ("greedy", "random", "--players", 3, "--deals", 30)
    assert duel(*arguments) == duel(*arguments, "--jobs", 2) != duel(*arguments, "--seed", 1)
    assert "95% interval" in duel(*arguments)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["greedy", "random", "--players", 8], "--players"),
        (["greedy", "random", "--deals", 1], "--deals"),
        (["greedy", "random", "--jobs", 0], "--jobs"),
        (["greedy", "seer"], "rival"),
        (["genius", "random"], "bot"),
    ],
)
def test_what_cannot_be_played_is_refused(arguments, named):
    with pytest.raises(CommandError, match=named):
        duel(*arguments)
