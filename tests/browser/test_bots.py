"""Choosing the bots to play against."""

from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import PHONE, serious_faults
from tests.support.table_layout import SCREENS, layout_faults


def test_a_guest_chooses_the_bots_and_sees_their_level(visit):
    page = visit("/", **PHONE, reduced_motion="reduce")
    page.get_by_role("button", name="Play against bots").tap()
    page.get_by_title("Settings").tap()
    page.get_by_role("link", name="Choose the bots").tap()
    page.get_by_label("Expert").check()
    assert serious_faults(page) == []
    page.locator(".segments label", has_text="6").tap()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".seat-bot:not(:empty)")).to_have_text(["Bot · Expert"] * 6)

    expect(page.locator("[data-legal]").first).to_be_visible()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page) == [], (width, height)


def test_a_member_adds_a_bot_to_a_casual_table_and_sends_it_away(server, visit):
    table = server.stage(club_scenes.casual_table, seated=["Anna"], hand_pause_ms=600_000)
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    page.locator("#seating").get_by_role("button", name="Easy").tap()
    expect(page.locator(".left .seat-bot")).to_have_text("Bot · Easy")
    page.locator("#seat-menu summary").tap()
    page.get_by_role("button", name="Send Anton-bot away").tap()
    expect(page.locator(".left .seat-name")).to_have_text("Empty chair")
    page.locator(".right").get_by_role("button", name="+ Bot").tap()
    page.locator("#seat-menu").get_by_role("button", name="Medium").tap()
    expect(page.locator(".right .seat-bot")).to_have_text("Bot · Medium")
    assert serious_faults(page) == []
