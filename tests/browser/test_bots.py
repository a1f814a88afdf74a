"""Choosing the bots to play against."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE, serious_faults


def test_a_guest_chooses_the_bots_and_sees_their_level(visit):
    page = visit("/", **PHONE)
    page.get_by_role("link", name="Choose the bots").tap()
    page.get_by_label("Expert").check()
    assert serious_faults(page) == []
    page.locator(".segments label", has_text="3").tap()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".seat-bot:not(:empty)")).to_have_text(["Bot · Expert"] * 3)


def test_a_member_adds_a_bot_to_a_casual_table_and_sends_it_away(server, visit):
    table = server.stage("casual_table", seated=["Anna"], hand_pause_ms=600_000)
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    page.locator("#seating").get_by_role("button", name="Easy").tap()
    expect(page.locator(".left .seat-bot")).to_have_text("Bot · Easy")
    page.locator("#seat-menu summary").tap()
    page.get_by_role("button", name="Send Anton-bot away").tap()
    expect(page.locator(".left .seat-name")).to_have_text("Empty chair")
    assert serious_faults(page) == []
