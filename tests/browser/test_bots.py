"""Choosing the bots to play against."""

from itertools import combinations

from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import PHONE, serious_faults


def overlap(one, other):
    sides = (("left", "right"), ("top", "bottom"))
    return all(one[low] < other[high] and other[low] < one[high] for low, high in sides)


def test_a_guest_chooses_the_bots_and_sees_their_level(visit):
    page = visit("/", **PHONE, reduced_motion="reduce")
    page.get_by_role("link", name="Choose the bots").tap()
    page.get_by_label("Expert").check()
    assert serious_faults(page) == []
    page.locator(".segments label", has_text="6").tap()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".seat-bot:not(:empty)")).to_have_text(["Bot · Expert"] * 6)

    # Seven seats, with the tags under them, fit a small phone.
    expect(page.locator("#table")).not_to_have_attribute("data-phase", "")
    parts = page.locator(":is(.left, .right) .seat, .far .seat-plate, .trump-cards")
    boxes = parts.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")
    assert len(boxes) == 7
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []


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
