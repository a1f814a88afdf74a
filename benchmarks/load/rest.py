"""Programs with tokens and no socket: each asks for its table, and then posts a move."""

import asyncio
import time
from http.client import HTTPConnection
from random import Random
from typing import Any, NamedTuple

import orjson

from benchmarks.load.club import Club, note
from benchmarks.load.moves import percentile_ms


class _Timing(NamedTuple):
    get: float
    move: float


async def measure(club: Club, tables: int, seconds: float) -> dict[str, float]:
    staged = club.stage("tables_of_programs", count=tables)
    club.start()
    parties = [_Programs(club.port_for(each["path"]), **each) for each in staged]
    for party in parties:
        party.arrive()
    note("Playing…")
    server, began = club.cpu_seconds(), time.perf_counter()
    playing = (asyncio.to_thread(party.play, began + seconds) for party in parties)
    timings = [each for played in await asyncio.gather(*playing) for each in played]
    server, took = club.cpu_seconds() - server, time.perf_counter() - began
    club.verify(len(timings))
    return {
        "moves_per_s": round(len(timings) / took),
        "get_p50_ms": percentile_ms([each.get for each in timings], 0.5),
        "move_p50_ms": percentile_ms([each.move for each in timings], 0.5),
        "server_us_per_get_and_move": round(1e6 * server / len(timings)),
    }


class _Programs:
    """Those of one table. Only the one who is likely to be next asks."""

    def __init__(self, port: int, path: str, tokens: list[str]) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self._path, self._tokens = f"/api/v1{path}", tokens
        self._rng = Random(path)

    def arrive(self) -> None:
        """Returns once the first hand has been dealt."""
        while not [self._ask(chair) for chair in range(len(self._tokens))][-1]["table"]["hand"]:
            time.sleep(0.1)

    def play(self, until: float) -> list[_Timing]:
        timings, chair = [], 0
        while (began := time.perf_counter()) < until:
            view = self._ask(chair)
            if not view["you"]["legal"]:  # a trick's winner leads
                chair = view["table"]["hand"]["turn"] or 0
                continue
            seen, version = time.perf_counter(), view["version"]
            action = self._rng.choice(view["you"]["legal"])
            self._ask(chair, {"id": f"m{version}", "version": version, "action": action})
            timings.append(_Timing(seen - began, time.perf_counter() - seen))
            chair = (chair + 1) % len(self._tokens)
        return timings

    def _ask(self, chair: int, move: dict[str, Any] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self._tokens[chair]}"}
        if move:
            headers["Content-Type"] = "application/json"
            self._connection.request("POST", f"{self._path}move/", orjson.dumps(move), headers)
        else:
            self._connection.request("GET", self._path, headers=headers)
        response = self._connection.getresponse()
        body = response.read()
        assert response.status == 200, body
        return orjson.loads(body)
