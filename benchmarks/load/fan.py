"""How long one move takes to reach a crowd, and what an idle socket weighs."""

import asyncio
import time

from benchmarks.load.club import Club, note
from benchmarks.load.moves import percentile_ms, seat

MOVES = 11
COMING_AT_ONCE = 20
SETTLE_SECONDS = 8
"""Long enough for a heartbeat and a ping to have gone round."""


async def measure(club: Club, spectators: int) -> dict[str, float]:
    sessions = club.stage("crowd", count=spectators)
    [party] = await seat(club, 1, turn_seconds=600)

    async def settled_kb() -> float:
        await party.move()
        await asyncio.sleep(SETTLE_SECONDS)
        return club.web_kb()

    before = await settled_kb()
    for first in range(0, spectators, COMING_AT_ONCE):
        coming = sessions[first:][:COMING_AT_ONCE]
        await asyncio.gather(*(party.add(club.port_for(party.path), session) for session in coming))
    after = await settled_kb()

    times, server, client = [], club.cpu_seconds(), time.process_time()
    for _ in range(MOVES):
        await asyncio.sleep(0.1)
        times.append(await party.move())
    server, client = club.cpu_seconds() - server, time.process_time() - client
    note(
        f"CPU a move: server {1000 * server / MOVES:.0f} ms, client {1000 * client / MOVES:.0f} ms"
    )
    club.verify(party.sent)
    return {
        "fan_ms": percentile_ms(times, 0.5),
        "kb_per_socket": round((after - before) / spectators, 1),
    }
