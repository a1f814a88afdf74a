"""The socket protocol, spoken to a real server."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.scenes import club_scenes
from tests.support.sockets import hear, open_socket, say
from tests.support.wifi import wifi


@pytest.fixture
def table(server):
    return server.stage(club_scenes.table, names=["Anna", "Борис"])


def test_a_move_reaches_the_other_player_and_a_visitor(server, table):
    path, sessions = table["path"], table["sessions"]
    with (
        open_socket(server, path, sessions["Борис"]) as mover,
        open_socket(server, path, sessions["Anna"]) as rival,
        open_socket(server, path) as visitor,
    ):
        version = hear(mover, "view")["version"]
        assert hear(visitor, "view")["you"] is None
        assert hear(rival, "view")["you"]["legal"] == []
        for _ in range(2):  # the second is a repeat
            say(mover, type="move", id="1", version=version, action="keep")
            assert hear(mover, "ack") == {"type": "ack", "id": "1", "version": version + 1}
        assert hear(rival, "view")["you"]["legal"] == ["keep", "change"]
        assert hear(visitor, "view")["table"]["hand"]["turn"] == 0

        say(rival, type="move", id="2", version=version, action="keep")
        assert hear(rival, "refused")["code"] == "stale"
        assert hear(rival, "view")["version"] == version + 1
        say(visitor, type="move", id="3", version=version + 1, action="keep")
        assert hear(visitor, "refused")["code"] == "not_seated"
        assert hear(visitor, "beat")["version"] == version + 1


def test_a_malformed_message_is_refused_in_the_players_language(server, table):
    with open_socket(server, table["path"] + "?language=ru", table["sessions"]["Борис"]) as socket:
        version = hear(socket, "view")["version"]
        good = {"type": "move", "id": "1", "version": version, "action": "keep"}
        for text in ("", "{", "[]", "null", "[" * 4000, '{"type": []}', b"\x00"):
            socket.send(text)
            assert hear(socket, "refused")["code"] == "malformed"
        for changes in ({"type": "dance"}, {"id": None}, {"id": "x" * 65}, {"id": "\ud800"}):
            say(socket, **good | changes)
            refused = hear(socket, "refused")
            assert (refused["code"], refused["message"][:6]) == ("malformed", "Сервер")
        for changes in (
            {"version": -1},
            {"version": True},
            {"version": str(version)},
            {"action": "5S"},
            {"action": {}},
        ):
            say(socket, **good | changes)
            refused, [name] = hear(socket, "refused"), changes
            assert (refused["code"], name in refused["message"]) == ("invalid", True)
        say(socket, type="sync")
        assert hear(socket, "view")["version"] == version


@pytest.mark.usefixtures("either_server")
def test_who_is_turned_away(server, table):
    session = table["sessions"]["Anna"]
    for path, options in (
        (table["path"], {"session": session, "origin": "http://elsewhere.test"}),
        (table["path"], {"session": session, "origin": "http://127.0.0.1:1"}),
        ("/tables/nosuchcode/", {}),
        (f"/tournaments/{10**30}/", {}),
        ("/nothing/", {}),
        ("/me/", {}),
    ):
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, path, **options):
            pass
    with open_socket(server, "/me/", session, origin=f"http://127.0.0.1:{server.port}") as socket:
        assert hear(socket, "seat")["table"] == table["path"].split("/")[2]


def test_an_oversized_frame_closes_only_its_own_socket(server, table):
    with open_socket(server, table["path"]) as loud, open_socket(server, table["path"]) as quiet:
        loud.send("x" * 5000)
        with pytest.raises(ConnectionClosed):
            hear(loud, "refused")
        assert hear(quiet, "beat")


def test_a_suspension_or_a_new_password_closes_open_sockets(server, table):
    with (
        open_socket(server, table["path"], table["sessions"]["Anna"]) as anna,
        open_socket(server, table["path"], table["sessions"]["Борис"]) as boris,
        open_socket(server, table["path"] + "chat/", table["sessions"]["Борис"]) as chat,
        open_socket(server, "/me/", table["sessions"]["Борис"]) as own,
    ):
        server.run("member", "Anna", "--suspend")
        server.stage(club_scenes.change_password, name="Борис")
        for socket in (anna, boris, chat, own):
            with pytest.raises(ConnectionClosed, match="4001"):
                hear(socket, "nothing")


def test_a_members_only_club_opens_no_socket_to_a_visitor(server, table):
    server.stage(club_scenes.members_only)
    for path in (table["path"], "/lobby/"):
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, path):
            pass
        with open_socket(server, path, table["sessions"]["Anna"]) as socket:
            assert socket.recv()


@pytest.mark.usefixtures("either_server")
def test_clocks_stop_when_the_wifi_dies_silently_and_run_when_somebody_is_back(server, table):
    path, sessions = table["path"], table["sessions"]
    with (
        wifi(server) as relay,
        open_socket(server, path) as visitor,
        open_socket(relay, path, sessions["Anna"], close_timeout=0) as anna,
        open_socket(relay, path, sessions["Борис"], close_timeout=0) as boris,
    ):
        hear(anna, "view")
        hear(boris, "view")
        assert hear(visitor, "beat")["watching"] == 1
        relay.is_up = False
        hear(visitor, "view", where=lambda view: view["table"]["deserted_for_ms"])
        with open_socket(server, path, sessions["Anna"]):
            view = hear(visitor, "view")["table"]
    assert (view["deserted_for_ms"], view["hand"]["kept"]) == (None, [])
