"""Times the expert's decisions, then two people's moves on a real server beside tables of bots.

The bots' tables have four seats and the usual pause before a move, but none after a trick or a
hand. Run it from a checkout: `python -m benchmarks.experts`.
"""

import argparse
import json
import re
import tempfile
import time
import urllib.request
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.bad_neighbours import play
from games.bots.expert import expert
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS
from games.rules.sight import seat_sight
from tests.support.positions import random_turns
from tests.support.server import Server

TOKEN = "for-this-benchmark-only-" * 2


def summary(times: list[float]) -> dict[str, float]:
    return {
        "count": len(times),
        "median_ms": round(median(times), 1),
        "p99_ms": round(quantiles(times, n=100, method="inclusive")[-1], 1),
        "worst_ms": round(max(times), 1),
    }


def decisions(hands: int) -> list[float]:
    times = []
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for hand in (hand for seed in range(hands) for hand in random_turns(players, seed)):
            if len(hand.legal) > 1:
                start = time.perf_counter()
                expert(seat_sight(hand, hand.turn), Random(0))
                times.append(1000 * (time.perf_counter() - start))
    return times[1:]  # the first loads NumPy


def counted(server: Server) -> dict[str, float]:
    address = f"http://127.0.0.1:{server.port}/metrics"
    request = urllib.request.Request(address, headers={"Authorization": f"Bearer {TOKEN}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        page = response.read().decode()
    series = {
        "bot_moves": 'moves_total{[^}]*by="bot"',
        "fallback_moves": "expert_fallback_moves_total",
    }
    return {
        name: float(re.findall(rf"^gorbclub_{pattern}.* (\S+)$", page, re.M)[0])
        for name, pattern in series.items()
    }


def beside(level: str, tables: int, seconds: float) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(Path(directory), GORB_METRICS_TOKEN=TOKEN).serving() as server,
    ):
        server.call("large_scenes.bot_tables", level=level, tables=tables)
        table = server.call(
            "club_scenes.table", names=["Anna", "Boris"], rotations=1000, stack=10**6
        )
        figures = summary(play(server, table, seconds))
        return figures | counted(server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20, help="at each table size")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=30, help="for each of the three cases")
    options = parser.parse_args()
    figures = {
        "decisions": summary(decisions(options.hands)),
        "alone": beside("greedy", 0, options.seconds),
        "beside_greedy": beside("greedy", options.tables, options.seconds),
        "beside_experts": beside("expert", options.tables, options.seconds),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
