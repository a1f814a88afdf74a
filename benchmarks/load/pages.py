"""Pages, asked for as a browser would."""

import asyncio
import random
import time

REST_SECONDS = 0.7
REST_PER_WAIT = 4
LONGEST_REST_SECONDS = 15
"""These three are as in `live_page.js`."""


async def fetch(port: int, path: str, session: str, headers: str = "") -> int:
    """Read a page to its end, and return its status."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: sessionid={session}\r\n"
        f"Accept-Encoding: gzip\r\nConnection: close\r\n{headers}\r\n".encode()
    )
    answer = await reader.read()
    writer.close()
    return int(answer.split(maxsplit=2)[1])


async def keep_reading(port: int, path: str, session: str, until: float) -> None:
    """Like an open page whose subject never stops changing."""
    rest = random.uniform(0, LONGEST_REST_SECONDS)
    while time.perf_counter() + rest < until:
        await asyncio.sleep(rest)
        began = time.perf_counter()
        await fetch(port, path, session, "X-Live-Refresh: 1\r\n")
        waited = time.perf_counter() - began
        rest = max(REST_SECONDS, min(REST_PER_WAIT * waited, LONGEST_REST_SECONDS))
