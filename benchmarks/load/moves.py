"""Latency at 50 moves a second, then throughput with one move in flight at each table."""

import asyncio
import time
from collections.abc import Sequence
from itertools import cycle, islice

from benchmarks.load.club import Club, note
from benchmarks.load.party import Party

PACED_MOVES = 300
PACE_SECONDS = 0.02
SITTING_AT_ONCE = 25


def percentile_ms(seconds: Sequence[float], share: float) -> float:
    return round(1000 * sorted(seconds)[int(len(seconds) * share)], 1)


async def seat(
    club: Club, tables: int, contribute: bool = False, scatter: bool = False, **policy: int
) -> list[Party]:
    """Start the club, and wait until every table has had its first deal."""
    note(f"Seating {tables} tables…")
    staged = club.stage("tables", count=tables, **policy)
    club.start()
    parties = [Party(table["path"], table["sessions"], contribute) for table in staged]

    async def sit(party: Party) -> None:
        await party.sit(club.ports if scatter else [club.port_for(party.path)])

    for first in range(0, tables, SITTING_AT_ONCE):
        await asyncio.gather(*map(sit, parties[first:][:SITTING_AT_ONCE]))
    await asyncio.gather(*(each.ready() for each in parties))
    return parties


async def measure(
    club: Club, tables: int, seconds: float, contribute: bool, scatter: bool
) -> dict[str, float]:
    parties = await seat(club, tables, contribute, scatter)
    note("Playing…")
    latencies = []
    for party in islice(cycle(parties), PACED_MOVES):
        latencies.append((await asyncio.gather(party.move(), asyncio.sleep(PACE_SECONDS)))[0])

    async def keep_moving(party: Party) -> None:
        await party.ready()
        while time.perf_counter() - began < seconds:
            await party.move()
            ends.append(time.perf_counter())
            await party.ready()

    ends: list[float] = []
    server, client, began = club.cpu_seconds(), time.process_time(), time.perf_counter()
    await asyncio.gather(*map(keep_moving, parties))
    server, client, took = (
        club.cpu_seconds() - server,
        time.process_time() - client,
        ends[-1] - began,
    )

    club.verify(sum(party.sent for party in parties))
    return {
        "moves_per_s": round(len(ends) / took),
        "p50_ms": percentile_ms(latencies, 0.5),
        "p99_ms": percentile_ms(latencies, 0.99),
        "server_us_per_move": round(1e6 * server / len(ends)),
        "client_cores": round(client / took, 2),
    }
