"""Tokens on a real server's sockets, and what closes a socket that is already open."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.scenes import socket_scenes
from tests.support.phone import Phone, request
from tests.support.sockets import close_code, hear, open_socket, say


def test_a_token_plays_in_a_members_only_club_until_its_sign_in_ends(server):
    table = server.stage(socket_scenes.table_with_tokens)
    path, session = table["path"], table["sessions"]["Anna"]
    first, second, boris = table["tokens"]
    for address, options in (
        (f"{path}?token={first}&access_token={first}", {}),
        (path, {"token": "gorb_wrong", "session": session}),
    ):
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, address, **options):
            pass
    # Daphne would take this header's word for where the site begins.
    rooted = request(server, "GET", "/accounts/rules/", headers={"Daphne-Root-Path": "/accounts"})
    assert rooted.status == 404

    with (
        open_socket(server, path, token=boris) as mover,
        open_socket(server, path, token=first) as revoked,
        open_socket(server, "/me/", token=second) as kept,
        open_socket(server, path, session) as page,
    ):
        say(mover, type="move", id="1", version=hear(mover, "view")["version"], action="keep")
        hear(mover, "ack")
        assert hear(revoked, "view")["you"]["chair"] == 0

        phone = Phone(server, session)
        phone.post(f"/accounts/tokens/{table['first_token']}/revoke/")
        assert close_code(revoked) == 4001
        say(page, type="back", id="1")
        hear(page, "ack")

        phone.post("/accounts/logout/")
        assert close_code(page) == 4001
        assert hear(kept, "beat")

        # These two run beside the server, so it is the heartbeat that finds them out.
        server.stage(socket_scenes.revoke_tokens, name="Anna")
        server.run("member", "Борис", "--suspend")
        assert (close_code(kept), close_code(mover)) == (4001, 4001)
    for secret in table["tokens"]:
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, path, token=secret):
            pass
        assert secret not in server.output()


def test_a_socket_opened_with_a_token_cannot_move_where_programs_are_barred(server):
    table = server.stage(socket_scenes.token_in_a_tournament_for_people)
    for sign_in, answer in (("token", "refused"), ("session", "ack")):
        with open_socket(server, table["path"], **{sign_in: table[sign_in]}) as socket:
            view = hear(socket, "view")
            move = {"version": view["version"], "action": view["you"]["legal"][0]}
            say(socket, type="move", id=sign_in, **move)
            assert hear(socket, answer).get("code", "programs_barred") == "programs_barred"


def test_a_move_by_rest_is_pushed_to_sockets_and_shares_its_id_with_them(server):
    table = server.stage(socket_scenes.table_with_tokens)
    path, boris = table["path"], table["tokens"][-1]
    headers = {"Authorization": f"Bearer {boris}", "Content-Type": "application/json"}
    with open_socket(server, path, token=boris) as socket:
        move = {"id": "1", "version": hear(socket, "view")["version"], "action": "keep"}
        answer = request(server, "POST", f"/api/v1{path}move/", json.dumps(move), headers=headers)
        assert answer.status == 200
        made = hear(socket, "view", lambda view: view["table"]["hand"]["kept"])["version"]
        say(socket, type="move", **move)
        assert hear(socket, "ack")["version"] == made
