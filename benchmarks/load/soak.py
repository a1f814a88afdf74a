"""Memory through a long stretch of play, in which tables keep closing and opening."""

import asyncio
import time

from benchmarks.load.club import Club, note
from benchmarks.load.pages import fetch
from benchmarks.load.party import Party

SAMPLES = 12
THOUGHT_SECONDS = 0.5


async def measure(club: Club, tables: int, minutes: float) -> dict[str, object]:
    seconds = minutes * 60
    staged = club.stage("casual_tables", count=tables)
    club.start()
    until, moves = time.perf_counter() + seconds, []

    async def keep_playing(sessions: list[str], path: str) -> None:
        while time.perf_counter() < until:
            for session in sessions:
                assert await fetch(club.ports[0], path, session) == 200
            party = Party(path, sessions, contributes=True)
            await party.sit(club.ports)
            await party.ready()
            while not party.is_closed and time.perf_counter() < until:
                await asyncio.gather(party.move(), asyncio.sleep(THOUGHT_SECONDS))
                await party.ready()
            path = await party.rematch() if party.is_closed else path
            party.leave()
            moves.append(party.sent)

    async def weigh() -> list[int]:
        megabytes = []
        for _ in range(SAMPLES):
            await asyncio.sleep(seconds / SAMPLES)
            megabytes.append(round(club.web_kb() / 1024))
            note(f"{megabytes[-1]} MB")
        return megabytes

    megabytes, *_ = await asyncio.gather(weigh(), *(keep_playing(**party) for party in staged))
    club.verify(sum(moves))
    return {"web_mb": megabytes, "moves": sum(moves), "tables": len(moves)}
