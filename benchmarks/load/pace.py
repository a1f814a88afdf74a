"""How long a practice hand lasts, from deal to deal, for somebody who answers at once."""

import asyncio
import shutil
import statistics
from itertools import pairwise

from playwright.sync_api import Browser, sync_playwright

from benchmarks.load.club import Club
from tests.support.browsing import PHONE

# Each way of playing: the speed chosen on the form, and whether the pause after a hand is tapped.
WAYS = {
    "normal_tapping": ("Normal", True),
    "normal_waiting": ("Normal", False),
    "fast_tapping": ("Fast", True),
    "fast_waiting": ("Fast", False),
}
# Plays one game from inside the page, and resolves to the time of each deal. It leaves the last
# card to play itself.
PLAY = """(taps) => new Promise((resolve) => {
  const table = document.querySelector("#table"), dealt = [];
  let isBetweenHands = true;
  const timer = setInterval(() => {
    const { phase, status } = table.dataset;
    if (status === "closed") return clearInterval(timer), resolve(dealt);
    const isInPlay = phase === "trump" || phase === "tricks";
    if (isInPlay && isBetweenHands) dealt.push(performance.now() / 1000);
    isBetweenHands = !isInPlay;
    const choices = "[data-call=keep][data-legal], #hand [data-legal]:not(:only-child)";
    table.querySelector(choices)?.click();
    if (taps) table.querySelector("#ready:not([hidden])")?.click();
  }, 16);
})"""


async def measure(club: Club, games: int, level: str) -> dict[str, dict[str, float]]:
    club.start()
    return await asyncio.to_thread(
        _play_each_way, f"http://127.0.0.1:{club.ports[0]}", games, level
    )


def _play_each_way(address: str, games: int, level: str) -> dict[str, dict[str, float]]:
    figures = {}
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        for way, (speed, taps) in WAYS.items():
            played = (_play(browser, address, level, speed, taps) for _ in range(games))
            seconds = [each for game in played for each in game]
            figures[way] = {
                "hands": len(seconds),
                "median_s": round(statistics.median(seconds), 1),
                "longest_s": round(max(seconds), 1),
            }
    return figures


def _play(browser: Browser, address: str, level: str, speed: str, taps: bool) -> list[float]:
    """Play one game as a new visitor, and return the length of each hand but the last."""
    with browser.new_context(locale="en-GB", **PHONE) as phone:
        page = phone.new_page()
        page.goto(f"{address}/practice/")
        page.locator(f"[name=level][value={level}]").check()
        page.get_by_label(speed, exact=True).check()
        page.get_by_role("button", name="Start the game").click()
        page.wait_for_selector("#table[data-status]")
        return [after - before for before, after in pairwise(page.evaluate(PLAY, taps))]
