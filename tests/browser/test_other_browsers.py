"""The heart of an evening in WebKit, which every iPhone has, and in Firefox."""

from contextlib import suppress

import pytest

from tests.scenes import browser_scenes
from tests.support import other_browsers
from tests.support.other_browsers import BrowserError
from tests.support.server import eventually

WATCH = """
window.faults = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(type, (it) => faults.push(`${it.message ?? it.reason ?? it.blockedURI}`));
}
"""
PASTE = "\ue009v"
"""Ctrl and V."""

# The database makes no difference to a browser.
pytestmark = pytest.mark.sqlite_only


def test_a_hand_a_change_of_round_and_a_desk_form(server, tmp_path):
    address = f"http://127.0.0.1:{server.port}"
    for start in (other_browsers.webkit, other_browsers.firefox):
        name = start.__name__.title()
        (folder := tmp_path / name).mkdir()
        with start(folder) as browser:
            cup = server.stage(browser_scenes.organizer_at_a_table, name=name)
            browser.sign_in(address, cup["sessions"][name])
            browser.open(address + cup["path"])
            play_into_the_second_round(browser, server, cup["path"])
            copy_a_link(browser, link := address + cup["past"])
            browser.open(f"{address}/admin/tournaments/tournament/add/?preset=knockout")
            schedule(browser, server, f"Кубок {name}", link)


def play_into_the_second_round(browser, server, table):
    eventually(lambda: browser.count("#hand [data-card]") == 5, "the first cards")
    browser.run(WATCH)
    # This is where an old browser is told so.
    assert browser.run("return getComputedStyle(document.body, '::before').content") == "none"

    def has_played_the_hand():
        with suppress(BrowserError):  # it is not our turn, or the table has just moved on
            browser.click("[data-call=keep][data-legal], #hand [data-legal]")
        return server.get(f"{table}hands/1/record/")[0] == 200

    eventually(has_played_the_hand, "the end of the first hand")
    assert server.stage(browser_scenes.on_to_the_next_round) == ["bot", "player"]
    eventually(lambda: browser.run("return location.pathname") != table, "the next table")
    eventually(lambda: browser.count("#hand [data-card]") == 5, "the next round's cards")
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
    # A page load between the rounds would have lost the list.
    assert browser.run("return JSON.stringify(window.faults)") == "[]"


def copy_a_link(browser, link):
    """Neither browser has a share sheet here."""
    browser.open(link)
    browser.click("[data-shares]")
    eventually(lambda: browser.text(".toast") == "Link copied.", "the link to be copied")


def schedule(browser, server, name, copied):
    browser.run("document.getElementById('id_name').value = ''")
    browser.type("#id_name", f"{name} {PASTE}")
    browser.click("[name=_save]")
    eventually(lambda: f"{name} {copied}" in server.get("/tournaments/")[1], "the new tournament")
