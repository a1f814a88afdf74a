"""A bracket on a phone, and the banners that reach a member on any page."""

import pytest
from playwright.sync_api import expect

from tests.scenes import event_scenes
from tests.support.browsing import PHONE, serious_faults


def test_a_bracket_opens_at_the_current_round_and_a_refresh_moves_nothing(server, visit):
    cup = server.stage(event_scenes.knockout, names=["Anna", "Борис"], bots=14)
    anna = visit(cup["path"], cup["sessions"]["Anna"], **PHONE)
    expect(anna.locator(".bracket-table.mine")).to_have_count(2)
    assert anna.locator("#upper path.mine").get_attribute("d").count("M") == 1
    anna.close()
    page = visit(cup["path"], **PHONE)
    tab = page.locator("#upper .tabs [aria-current]")
    expect(tab).to_have_text("Quarter-finals")
    assert page.locator("#upper path").first.get_attribute("d").count("M") == 14
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_label("Details").check()
    page.get_by_text("Terms", exact=True).click()
    page.locator("#upper .tabs").get_by_text("Round 1").click()
    expect(page.locator("#upper-rounds")).to_have_js_property("scrollLeft", 0)
    table = page.locator("[data-spot='1-6']")
    table.evaluate("table => table.scrollIntoView({block: 'center', inline: 'nearest'})")
    before = table.bounding_box()
    failed = []

    def fail(route):
        failed.append(route.request.headers["x-live-refresh"])
        route.fulfill(status=503)

    table.evaluate("table => { table.wasKept = true }")
    page.route(f"**{cup['path']}", fail, times=1)
    server.stage(event_scenes.next_round)
    expect(page.locator("#upper .playing").first).to_be_attached()
    assert failed == ["1"]
    expect(table).to_have_js_property("wasKept", True)
    expect(tab).to_have_text("Round 1")
    expect(page.locator(".tie-breaks").first).to_be_visible()
    expect(page.locator("#terms-fold .facts")).to_be_visible()
    assert table.bounding_box() == pytest.approx(before, abs=1)


def test_a_member_is_asked_back_and_to_check_in_without_leaving_the_page(server, visit):
    table = server.stage(event_scenes.swiss, names=["Anna", "Борис"])
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    page.evaluate("window.wasNotReloaded = true")
    server.stage(event_scenes.check_in_soon, names=["Anna"], seconds=8)
    server.stage(event_scenes.miss_the_round, name="Anna")
    banners = page.locator("#reminders form")
    expect(banners).to_contain_text(["absent in “Friday Cup”", "open for “Sunday Cup”"])
    assert serious_faults(page) == []
    for left in (1, 0):
        banners.first.get_by_role("button").click()
        expect(banners).to_have_count(left)
    assert page.evaluate("window.wasNotReloaded")


def test_a_refused_reminder_opens_its_reason_beside_the_table(server, visit):
    table = server.stage(event_scenes.swiss, names=["Anna", "Борис"])
    server.stage(event_scenes.check_in_soon, names=["Anna"], seconds=-60)
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    expect(page.locator("#seat-menu")).to_be_visible()
    expect(page.locator("#reminders form")).to_be_visible()
    page.route("**/tournaments/reminders/**", lambda route: route.abort())  # so it goes stale
    server.stage(event_scenes.cancel, name="Sunday Cup")
    with page.expect_popup() as popup:
        page.locator("#reminders").get_by_role("button", name="Check in").tap()
    expect(popup.value.locator("body")).to_contain_text("Check-in is not open.")
    expect(page).to_have_url(table["path"])
