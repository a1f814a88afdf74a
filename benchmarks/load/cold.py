"""What a table's page costs a phone with nothing in its cache, on Slow 4G."""

import asyncio
import shutil
import statistics
import time

from playwright.sync_api import sync_playwright

from benchmarks.load.club import Club, note
from tests.support.browsing import PHONE
from tests.support.traffic import Traffic

SLOW_4G = {
    # The preset of Chromium's developer tools. Throughput is in bytes a second.
    "latency": 562.5,
    "downloadThroughput": 180_000,
    "uploadThroughput": 84_375,
    "offline": False,
}
VISITS = 5
CARDS_ARE_SHOWN = "() => document.querySelector('#hand [data-card]')"


async def measure(club: Club) -> dict[str, float]:
    club.start()
    table = club.cluster.server.call("club_scenes.table", names=["Анна"], bots=3)
    address = f"http://127.0.0.1:{club.ports[0]}"
    return await asyncio.to_thread(_visit, address, table["path"], table["sessions"]["Анна"])


def _visit(address: str, path: str, session: str) -> dict[str, float]:
    seconds = []
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        for _ in range(VISITS):
            with browser.new_context(locale="ru-RU", **PHONE) as phone:
                phone.add_cookies([{"name": "sessionid", "value": session, "url": address}])
                page = phone.new_page()
                traffic = Traffic(page)
                traffic.devtools.send("Network.emulateNetworkConditions", SLOW_4G)
                began = time.perf_counter()
                page.goto(address + path, wait_until="commit")
                page.wait_for_function(CARDS_ARE_SHOWN)
                seconds.append(time.perf_counter() - began)
                page.wait_for_timeout(2000)  # the icon is asked for last
    note("\n".join(traffic.paths))
    return {
        "requests": len(traffic.paths),
        "kb": round(traffic.bytes / 1000),
        "cards_shown_s": round(statistics.median(seconds), 2),
    }
