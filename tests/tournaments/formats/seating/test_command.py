import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tournaments.formats.seating import repeats


def seating(players, size, rounds, *flags):
    shape = [f"--players={players}", f"--table-size={size}", f"--rounds={rounds}"]
    call_command("seating", *shape, *flags, stdout=(output := StringIO()))
    return output.getvalue()


def test_the_json_has_the_rounds_and_their_repeats():
    plan = json.loads(seating(10, 4, 3, "--json"))
    assert list(plan) == ["rounds", "repeats"]
    assert plan["repeats"] == repeats(plan["rounds"]) > 0
    seated = [sorted(player for table in tables for player in table) for tables in plan["rounds"]]
    assert seated == [list(range(10))] * 3


def test_without_json_the_plan_is_for_reading():
    assert seating(3, 3, 1).splitlines() == [
        "Round 1",
        "  Table 1:  0 1 2",
        "",
        "Pairs that meet: 3 of 3.",
        "Repeat meetings: 0.",
    ]


def test_no_table_is_larger_if_asked():
    [tables] = json.loads(seating(13, 4, 1, "--json", "--no-larger"))["rounds"]
    assert sorted(map(len, tables)) == [3, 3, 3, 4]


def test_the_seed_decides_the_plan():
    assert seating(16, 4, 3) == seating(16, 4, 3) != seating(16, 4, 3, "--seed=1")


@pytest.mark.parametrize(
    ("shape", "reason"),
    [
        ((0, 4, 3), "--players must be from 2 to 2000, not 0"),
        ((1, 4, 3), "--players must be from 2"),
        ((10**30, 4, 3), "--players must be from 2"),
        (("many", 4, 3), "invalid int value"),
        ((8, 1, 3), "--table-size must be from 2 to 7"),
        ((8, 8, 3), "--table-size must be from 2 to 7"),
        ((8, 4, 0), "--rounds must be from 1 to 200"),
        ((500, 4, 64), "For 500 players, --rounds must be from 1 to 63"),
    ],
)
def test_what_cannot_be_planned_is_refused_with_the_reason(shape, reason):
    with pytest.raises(CommandError, match=reason):
        seating(*shape)


def test_it_needs_no_data_directory(tmp_path):
    environment = os.environ | {
        "GORB_DATA_DIR": str(tmp_path / "club"),
        "DJANGO_SETTINGS_MODULE": "gorbclub.settings",
    }
    program = [sys.executable, "-c", "from gorbclub.cli import main; main()"]
    arguments = ["seating", "--players=15", "--table-size=3", "--rounds=7", "--json"]
    output = subprocess.check_output([*program, *arguments], env=environment)
    assert json.loads(output)["repeats"] == 0
    assert not (tmp_path / "club").exists()
