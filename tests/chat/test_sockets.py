"""The chat protocol, spoken to a real server."""

import json

from tests.scenes import chat_scenes, club_scenes
from tests.support.server import TIMEOUT
from tests.support.sockets import hear, open_socket, say


def texts(view):
    return [line["text"] for line in view["lines"]]


def test_a_spectator_who_sits_down_stops_hearing_spectators(server):
    table = server.stage(
        chat_scenes.casual_game, players=["Anna", "Eva"], spectators=["Борис", "Clara"]
    )
    path, sessions = table["path"], table["sessions"]
    with (
        open_socket(server, f"{path}chat/", sessions["Anna"]) as player,
        open_socket(server, f"{path}chat/", sessions["Борис"]) as latecomer,
        open_socket(server, f"{path}chat/", sessions["Clara"]) as spectator,
        open_socket(server, path, sessions["Борис"]) as seat,
    ):
        first = hear(player, "chat")
        say(spectator, type="say", id="1", text="sit down")
        assert hear(latecomer, "chat", texts)["lines"][0]["spectator"]
        say(seat, type="sit", id="1")
        hear(seat, "ack")
        say(spectator, type="say", id="2", text="lead the ace")
        assert hear(spectator, "ack", lambda ack: ack["id"] == "2")["withheld"]
        assert texts(hear(latecomer, "chat")) == []
        say(latecomer, type="sync")
        assert texts(hear(latecomer, "chat")) == []

        # Not even the fact that somebody spoke has reached the player.
        say(player, type="sync")
        while (frame := json.loads(player.recv(TIMEOUT)))["type"] == "beat":
            assert frame["version"] == first["version"]
        assert frame == first

        server.stage(chat_scenes.close_table)
        assert texts(hear(player, "chat")) == ["sit down", "lead the ace"]


def test_bad_commands_are_refused_and_a_lost_push_heals(server):
    table = server.stage(club_scenes.table, names=["Anna", "Борис"])
    path = f"{table['path']}chat/"
    with (
        open_socket(server, f"{path}?language=ru", table["sessions"]["Anna"]) as member,
        open_socket(server, path) as visitor,
    ):
        for command, code in (
            ({"type": "say"}, "invalid"),
            ({"type": "say", "text": ["hi"]}, "invalid"),
            ({"type": "say", "reaction": "boo"}, "invalid"),
            ({"type": "say", "reaction": "wow", "text": "hi"}, "invalid"),
            ({"type": "mute", "player_id": True}, "invalid"),
            ({"type": "report", "line_id": 10**30}, "not_found"),
            ({"type": "say", "text": "\ud800\x00"}, "message_empty"),
            ({"type": "say", "text": "x" * 301}, "message_too_long"),
        ):
            say(member, id="1", **command)
            refused = hear(member, "refused")
            assert refused["code"] == code
        assert refused["message"] == "Слишком длинно. Можно не больше 300 знаков."
        say(visitor, type="say", id="1", text="hello")
        assert hear(visitor, "refused")["code"] == "not_signed_in"

        server.stage(chat_scenes.say_unannounced, name="Борис", text="hello")
        assert texts(hear(visitor, "chat", texts)) == ["hello"]
