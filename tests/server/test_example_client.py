"""examples/player.py, run as its reader would run it."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import Mock
from urllib.error import HTTPError

import pytest

from tests.scenes import example_scenes
from tests.support.programs import LONG_TIMEOUT
from tests.support.server import ROOT, eventually

EXAMPLE = ROOT / "examples" / "player.py"


@contextmanager
def example(server, token, cup):
    with subprocess.Popen(
        [sys.executable, EXAMPLE, f"http://127.0.0.1:{server.port}", str(cup)],
        env=os.environ | {"GORB_TOKEN": token, "no_proxy": "127.0.0.1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_example_is_under_a_hundred_lines():
    assert len(EXAMPLE.read_text().splitlines()) < 100


def test_the_example_waits_as_long_as_it_is_told_and_asks_again():
    player = {"__name__": "player"}
    exec(EXAMPLE.read_text(), player)
    throttled = HTTPError("", 429, "", {"Retry-After": "37"}, io.BytesIO())
    failed = HTTPError("", 502, "", {}, io.BytesIO())
    player["urlopen"] = Mock(side_effect=[throttled, failed, io.BytesIO(b'{"entered": true}')])
    player["time"] = Mock()
    assert player["call"]("POST", "http://club.example/") == {"entered": True}
    assert [each.args for each in player["time"].sleep.call_args_list] == [(37,), (4,)]


@pytest.mark.parametrize("code", ["check_in_closed", "not_running"])
def test_the_example_goes_on_when_the_start_or_the_end_has_overtaken_it(code):
    player = {"__name__": "player"}
    exec(EXAMPLE.read_text(), player)
    refusal = io.BytesIO(json.dumps({"code": code, "message": "Too late."}).encode())
    player["urlopen"] = Mock(side_effect=HTTPError("", 409, "", {}, refusal))
    assert player["call"]("POST", "http://club.example/") is None


def test_the_example_joins_a_tournament_and_plays_it_to_the_end(server):
    club = server.stage(example_scenes.cups)
    cup, api = club["open"], f"/api/v1/tournaments/{club['open']}"

    for token, where, code in (
        ("gorb_wrong", cup, "bad_token"),
        (club["token"], club["barred"], "programs_barred"),
    ):
        with example(server, token, where) as refused:
            _, complaint = refused.communicate(timeout=LONG_TIMEOUT)
        assert refused.returncode == 1
        assert complaint.startswith("Refused: ")
        assert complaint.endswith(f"({code})\n")

    with example(server, club["token"], cup) as player:

        def entry():
            assert player.poll() is None, player.communicate()
            rows = server.json(f"{api}/entrants/")["results"]
            return next((row for row in rows if row["player"]["name"] == "Robbie"), None)

        assert not eventually(entry, "its entry")["checked_in"]
        server.stage(example_scenes.open_check_in, cup=cup)
        eventually(lambda: entry()["checked_in"], "its check-in")
        server.stage(example_scenes.start, cup=cup)
        printed, complaint = player.communicate(timeout=LONG_TIMEOUT)

    assert player.returncode == 0, complaint
    assert server.json(f"{api}/")["status"] == "finished"
    places = {row["player"]: row["place"] for row in server.json(f"{api}/standings/")}
    assert printed == f"Place: {places['Robbie']}\n"
    play = server.stage(example_scenes.robbies_play)
    assert play["movers"] == [["player"], ["player"]]
    assert play["deals_with_its_randomness"] > 0
