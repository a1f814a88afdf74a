import json

import pytest

from tests.support.server import Server
from tournaments.formats import FORMATS


@pytest.fixture
def simulate(tmp_path):
    """In an environment that names a club, which must be left alone."""
    elsewhere = {"GORB_DATABASE_URL": f"sqlite:///{tmp_path}/club.sqlite3"}
    program = Server(tmp_path, **elsewhere)
    yield lambda *arguments, **options: program.run("simulate", *arguments, **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("key", FORMATS)
def test_every_format_is_played_to_the_end(simulate, key):
    done = simulate(
        "--format", key, "--players", "5", "--table-size", "2", "--rounds", "1", "--json"
    )
    report = json.loads(done.stdout)
    seated = {name for round_ in report["rounds"] for table in round_ for name in table}
    assert [row["place"] for row in report["standings"]] == [1, 2, 3, 4, 5]
    assert {row["player"] for row in report["standings"]} <= seated


def test_a_seed_replays_and_another_does_not(simulate):
    runs = [simulate("--players", "8", "--rounds", "1", "--seed", seed).stdout for seed in "112"]
    assert runs[0] == runs[1] != runs[2]


def test_a_table_of_eight_is_refused_with_the_reason(simulate):
    done = simulate("--table-size", "8", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--table-size: Ensure this value is less than or equal to 7." in done.stderr
