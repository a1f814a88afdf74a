"""What browser tests share."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.support.server import ROOT

# Not localhost, which browsers treat as secure: a club's Wi-Fi gets no such favour.
HOST = "club.test"

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Every rule still runs, but what passes is neither described nor sent back.
# Styles are not preloaded: axe would copy them into <style> tags, which the content policy
# refuses, and only an experimental rule that is off reads them.
_AXE_OPTIONS = "{resultTypes: ['violations'], preload: {assets: ['media']}}"
_RUN_AXE = f"axe.run({_AXE_OPTIONS}).then((results) => results.violations)"


def serious_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm install`")
    page.evaluate(AXE.read_text())
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"]])
        for fault in page.evaluate(_RUN_AXE)
        if fault["impact"] in ("serious", "critical")
    ]


def cards_on(page):
    return page.locator("gorb-card[card]:visible").evaluate_all(
        "cards => cards.map((card) => card.getAttribute('card'))"
    )


def play_a_turn(page):
    """Click a legal card, or keep trump, if it is this page's turn. Returns whether it was."""
    with suppress(Error):  # the table may move on, or the page go to the next one, at any instant
        choice = page.locator(
            "[data-call=keep][data-legal], #hand [data-legal], #come-back:visible"
        )
        if choice.count():
            # Near the corner, since the cards of a fan overlap.
            choice.last.click(timeout=1500, position={"x": 12, "y": 20})
            return True
    page.wait_for_timeout(20)
    return False
