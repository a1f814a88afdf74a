"""What each release stored still opens, says what it said then, and plays on.

Only commands and the API are used, so a change that fails here would fail a user too.
"""

import json
import shutil
import urllib.request
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.scenes import released_scenes
from tests.support.server import TIMEOUT, Server, eventually

KEPT = sorted(backup.parent for backup in Path(__file__).parent.glob("*/club.gorb"))


class Member:
    def __init__(self, server, token):
        self.root = f"http://127.0.0.1:{server.port}/api/v1/"
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def ask(self, path, **body):
        request = urllib.request.Request(
            self.root + path, json.dumps(body).encode() if body else None, self.headers
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=TIMEOUT) as response:
            return json.load(response)

    def move_if_due(self):
        return self.move_at(self.ask("me/seat/")["table"])

    def move_at(self, code):
        view = self.ask(f"tables/{code}/") if code else {"you": None}
        if view["you"] and view["you"]["legal"]:
            move = {"version": view["version"], "action": view["you"]["legal"][0]}
            self.ask(f"tables/{code}/move/", id=f"later{view['version']}", **move)
            return True
        return False


def cut_down(now, then):
    """`now` without the keys that have been added since `then`, as a release may add them."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_down(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_down, now, then))
    return now


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_club_is_kept_from_this_version():
    assert version("gorbclub") in [kept.name for kept in KEPT], "python -m tests.released.keep"


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)
def test_a_kept_club_is_restored_and_finishes_its_tournament(kept, idle_server):
    server, facts = idle_server, json.loads((kept / "facts.json").read_text())
    server.env["GORB_API_REQUESTS_PER_SECOND"] = "1000"
    server.run("restore", kept / "club.gorb")
    server.run("migrate")
    assert "All agree" in server.run("verify").stdout
    hands = records((kept / "hands.jsonl").read_text())
    assert cut_down(records(server.run("export_hands").stdout), hands) == hands

    members = {name: Member(server, token) for name, token in facts["tokens"].items()}
    reader, cup = members[facts["reader"]], f"tournaments/{facts['running']}/"

    def is_played_out():
        while sum(member.move_if_due() for member in members.values()):
            pass
        return reader.ask(cup)["status"] == "finished"

    with server.serving():
        for path, then in facts["answers"].items():
            assert cut_down(reader.ask(path), then) == then, path
        eventually(is_played_out, "the tournament's end", 3 * TIMEOUT)
        assert [member.ask(f"{cup}entry/")["place"] for member in members.values()].count(None) == 0
        assert (
            sum(row["prize"] for row in reader.ask(f"{cup}standings/")) == reader.ask(cup)["pool"]
        )
    assert server.errors() == []
    assert "All agree" in server.run("verify").stdout


@pytest.mark.parametrize("source", ["database", "backup"])
@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)
def test_every_kind_of_table_plays_on_from_mid_hand_to_its_close(kept, source, tmp_path, request):
    kept = kept / "in_play"
    facts = json.loads((kept / "facts.json").read_text())
    if source == "database":
        server = Server(tmp_path)
        shutil.unpack_archive(kept / "data.tar.xz", server.data_dir)
    else:
        server = request.getfixturevalue("idle_server")
        server.run("restore", kept / "club.gorb")
        server.run("migrate")
    server.env["GORB_API_REQUESTS_PER_SECOND"] = "1000"
    seats = [
        (code, Member(server, token), own)
        for code, seated in facts["tables"].items()
        for token, own in seated.items()
    ]
    reader = seats[0][1]

    def is_played_out():
        while sum(member.move_at(code) for code, member, _ in seats):
            pass
        tables = {member.ask(f"tables/{code}/")["table"]["status"] for code, member, _ in seats}
        cups = {reader.ask(f"tournaments/{pk}/")["status"] for pk in facts["tournaments"]}
        return (tables, cups) == ({"closed"}, {"finished"})

    with server.serving():
        for code, member, own in seats:
            assert cut_down(member.ask(f"tables/{code}/")["you"], own) == own
        eventually(is_played_out, "every table's close")
    assert server.errors() == []
    assert set(server.stage(released_scenes.table_mints)) == {0}
    assert "All agree" in server.run("verify").stdout


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)
def test_kept_hand_records_get_the_same_verdicts_and_their_proofs_hold(kept, idle_server):
    file = kept / "hands.jsonl"
    verdicts = [record["result"] for record in records(file.read_text())]
    assert verdicts
    assert cut_down(records(idle_server.run("referee", file).stdout), verdicts) == verdicts
    idle_server.run("check_deals", file)
