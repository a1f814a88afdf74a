"""Times one table's moves on a real server: alone, beside flooders, and beside deaf clients.

The bad clients run in another process, at another table, and come back whenever they are dropped.
Every limit is at its default. Run it from a checkout: `python -m benchmarks.bad_neighbours`.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from tests.support import raw_socket as raw
from tests.support.server import Server
from tests.support.sockets import hear, open_socket, say

PAUSE = 0.06
"""Between messages, which keeps a socket under the limit of 20 a second."""


def view_after(socket: Any, version: int) -> Any:
    return hear(socket, "view", lambda view: view["version"] > version)


def flood(line: Any) -> None:
    line.sendall(raw.SYNC * 1000)


def flood_with_pings(line: Any) -> None:
    line.sendall(raw.frame(raw.PING) * 1000)


def never_read(line: Any) -> None:
    line.sendall(raw.SYNC)
    time.sleep(PAUSE)


def misbehave(action: Callable[[Any], None] | None, server: Any, path: str, seconds: float) -> int:
    """Returns how many times it was dropped."""
    until, drops = time.monotonic() + seconds, 0
    while action and time.monotonic() < until:
        with suppress(ConnectionError), raw.raw_socket(server, path) as line:
            while time.monotonic() < until:
                action(line)
            break
        drops += 1
    return drops


def play(server: Server, table: Any, seconds: float) -> list[float]:
    """How many milliseconds each move took to reach both players."""
    path, keys, times = table["path"], list(table["sessions"].values()), []
    with open_socket(server, path, keys[0]) as one, open_socket(server, path, keys[1]) as other:
        views = {socket: hear(socket, "view") for socket in (one, other)}
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            time.sleep(PAUSE)
            version, sent = max(view["version"] for view in views.values()), time.perf_counter()
            movers = [socket for socket, view in views.items() if view["you"]["legal"]]
            for socket in movers:  # none between hands
                action = views[socket]["you"]["legal"][0]
                say(socket, type="move", id=str(version), version=version, action=action)
            views = {socket: view_after(socket, version) for socket in views}
            times += [1000 * (time.perf_counter() - sent) for _ in movers]
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="for each of the four cases")
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    options = parser.parse_args()
    seconds = options.seconds
    cases = {"alone": None, "flood": flood, "pings": flood_with_pings, "deaf": never_read}
    figures = {}
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(Path(directory)).serving("--server", options.server) as server,
        ProcessPoolExecutor(1, get_context("spawn")) as elsewhere,
    ):
        table = server.call(
            "club_scenes.table", names=["Anna", "Boris"], rotations=1000, stack=10**6
        )
        theirs = server.call(
            "club_scenes.table", names=["Clara", "Dima"], bots=5, turn_seconds=3600
        )["path"]
        address = argparse.Namespace(port=server.port)
        elsewhere.submit(misbehave, None, address, theirs, 0).result()  # which starts it
        for name, action in cases.items():
            drops = elsewhere.submit(misbehave, action, address, theirs, seconds)
            times = play(server, table, seconds)
            figures[name] = {
                "moves": len(times),
                "median_ms": round(median(times), 1),
                "p99_ms": round(quantiles(times, n=100, method="inclusive")[-1], 1),
                "dropped": drops.result(),
            }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
