"""Seats a late Swiss round for a large field on a real server, while another table plays.

Reports the time from the round falling due until its pages are told, and how long that other
table's moves took meanwhile. Run it from a checkout: `python -m benchmarks.large_round`.
"""

import argparse
import json
import tempfile
import threading
import time
from pathlib import Path
from statistics import median
from typing import Any

from tests.support.server import Server
from tests.support.sockets import hear, open_socket, say

Move = tuple[float, float]
"""When it was sent, and how long it took to reach both players."""


def keep_playing(server: Server, table: Any, moves: list[Move], stop: threading.Event) -> None:
    path, keys = table["path"], list(table["sessions"].values())
    with open_socket(server, path, keys[0]) as one, open_socket(server, path, keys[1]) as other:
        views = {socket: hear(socket, "view") for socket in (one, other)}
        while not stop.wait(0.02):
            version, sent = max(view["version"] for view in views.values()), time.time()
            movers = [socket for socket, view in views.items() if view["you"]["legal"]]
            for socket in movers:  # none between hands
                action = views[socket]["you"]["legal"][0]
                say(socket, type="move", id=str(version), version=version, action=action)
            views = {socket: view_after(socket, version) for socket in views}
            moves += [(sent, time.time() - sent) for _ in movers]


def view_after(socket: Any, version: int) -> Any:
    return hear(socket, "view", lambda view: view["version"] > version)


def in_ms(moves: list[Move], start: float, end: float) -> dict[str, int]:
    times = [1000 * took for sent, took in moves if start <= sent + took and sent <= end]
    return {"moves": len(times), "median_ms": round(median(times)), "worst_ms": round(max(times))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--round", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        server = Server(Path(directory), GORB_SOCKET_MESSAGES_PER_SECOND="1000")
        cup = server.stage("large_scenes.swiss", players=options.players)
        for _ in range(options.round - 1):
            server.stage("large_scenes.skip_round")
        with server.serving(), open_socket(server, cup) as page:
            table = server.stage("table", names=["Anna", "Boris"], rotations=1000, stack=10**6)
            moves: list[Move] = []
            stop = threading.Event()
            player = threading.Thread(target=keep_playing, args=(server, table, moves, stop))
            player.start()
            version = hear(page, "changed")["version"]
            due = server.stage("large_scenes.call_round", seconds=5)
            hear(page, "changed", lambda message: message["version"] > version)
            seated = time.time()
            stop.set()
            player.join()
    figures = {"before": in_ms(moves, due - 3, due), "meanwhile": in_ms(moves, due, seated)}
    print(json.dumps({"seated_s": round(seated - due, 2), **figures}))


if __name__ == "__main__":
    main()
