"""How soon a club is ready, and what it uses while nobody is there."""

import asyncio
import time

from benchmarks.load.club import Club

SETTLE_SECONDS = 5


async def measure(club: Club, seconds: float) -> dict[str, float]:
    figures = {}
    for name in ("first_ready_s", "ready_s"):  # the first start makes the database
        club.stop()
        began = time.perf_counter()
        club.start()
        figures[name] = round(time.perf_counter() - began, 1)
    await asyncio.sleep(SETTLE_SECONDS)
    before = club.cpu_seconds()
    await asyncio.sleep(seconds)
    share = (club.cpu_seconds() - before) / seconds
    return figures | {"cpu_percent": round(100 * share, 1), "web_mb": round(club.web_kb() / 1024)}
