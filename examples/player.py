"""Plays a tournament: GORB_TOKEN=gorb_… python player.py https://club.example TOURNAMENT_ID"""

import json
import os
import secrets
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
HEADERS = {"Authorization": f"Bearer {os.environ.get('GORB_TOKEN')}"}
HARMLESS = {"stale", "paused", "replaced", "not_seated", "not_collecting", "already_contributed"}


def choose(legal: list[str]) -> str:
    """Your strategy goes here. This one keeps the trump, and plays its highest card."""
    return "keep" if "keep" in legal else max(legal, key=lambda card: RANKS.index(card[:-1]))


def call(method: str, url: str) -> Any:
    while True:
        try:
            return json.load(urlopen(Request(url, headers=HEADERS, method=method), timeout=30))
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                if (refusal := json.load(error))["code"] in ("check_in_closed", "not_running"):
                    return None  # The start or the end came first, as the entry will say.
                sys.exit("Refused: {message} ({code})".format_map(refusal))
            time.sleep(int(error.headers.get("Retry-After", 4)))


def send(socket: ClientConnection, command: str, **fields: object) -> None:
    socket.send(json.dumps({"type": command, "id": secrets.token_hex(8), **fields}))


def play(socket: ClientConnection) -> None:
    """Plays at one table until it closes. Ten seconds of silence raise TimeoutError."""
    version, known = -1, None
    while True:
        message = json.loads(socket.recv(timeout=10))
        if message["type"] == "beat" and message["version"] != version:
            socket.send(json.dumps({"type": "sync"}))
        elif message["type"] == "refused" and message["code"] == "server_error":
            return  # Connecting again brings a fresh view to answer.
        elif message["type"] == "refused" and message["code"] not in HARMLESS:
            sys.exit("Refused: {message} ({code})".format_map(message))
        elif message["type"] == "view" and message["version"] >= version:
            version, table, you = message["version"], message["table"], message["you"]
            if table["status"] == "closed" or you is None:
                return
            if (deal := table["next_deal"]) and deal["collecting"] and deal["commitment"] != known:
                known = deal["commitment"]
                send(socket, "contribute", commitment=known, randomness=secrets.token_hex(32))
            seat = next(seat for seat in table["seats"] if seat["chair"] == you["chair"])
            if seat["away"] and not seat["replaced"]:
                send(socket, "back")
            if you["legal"] and not table["paused"]:
                send(socket, "move", version=version, action=choose(you["legal"]))


def main(club: str, tournament: str) -> None:
    api = f"{club}/api/v1/tournaments/{tournament}"
    call("POST", f"{api}/join/")  # Safe to repeat, so a restarted program carries on.
    while True:
        try:
            entry = call("GET", f"{api}/entry/")
            if entry["status"] == "finished":
                return print(f"Place: {entry['place'] or 'none'}")
            if entry["status"] == "cancelled":
                sys.exit("The tournament was cancelled.")
            elif entry["must_check_in"]:
                call("POST", f"{api}/check-in/")
            elif not entry["entered"] and entry["waiting_list_place"] is None:
                sys.exit("You were left out of the tournament.")
            elif entry["table"]:
                url = f"ws{club.removeprefix('http')}/ws/tables/{entry['table']}/"
                with connect(url, additional_headers=HEADERS) as socket:
                    play(socket)
            elif entry["situation"] == "away":
                call("POST", f"{api}/back/")
            time.sleep(1)
        except (OSError, HTTPException, WebSocketException) as error:
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(4)


if __name__ == "__main__":
    if len(sys.argv) != 3 or "GORB_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(sys.argv[1].rstrip("/"), sys.argv[2])
    except (OSError, ValueError) as error:
        sys.exit(f"No club answers at {sys.argv[1]}: {error}")
