"""The coach, with the real server's worker and process pool."""

import re

from playwright.sync_api import expect

from tests.scenes import coach_scenes
from tests.support.browsing import PHONE, play_a_turn, serious_faults


def test_a_hint_then_a_review_then_luck_and_skill(server, visit):
    pupil = server.stage(coach_scenes.pupil, count=3)
    page = visit(pupil["practice"], pupil["session"], **PHONE, reduced_motion="reduce")
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#advice")).to_contain_text("The coach would keep trump.")
    expect(page.locator("#calls [data-worth]")).to_have_count(2)
    assert serious_faults(page) == []
    page.locator("#calls .advised").tap()
    expect(page.locator("[data-worth]")).to_have_count(0)

    link = page.get_by_role("link", name="Ask the coach")
    while not link.is_visible():
        play_a_turn(page)
    with page.expect_popup() as opened:
        link.tap()
    expect(opened.value.locator(".decision:visible")).to_have_count(1)
    opened.value.close()

    page.goto(pupil["replay"])
    page.get_by_role("button", name="Ask the coach").tap()
    decisions, shown = page.locator(".decisions button"), page.locator(".decision:visible")
    expect(shown).to_be_in_viewport()
    decisions.last.tap()
    expect(page.get_by_role("slider")).to_have_value(decisions.last.get_attribute("data-step"))
    expect(shown.locator("li").first).to_contain_text(re.compile(r"\d\.\d"))
    advised = page.locator(".near .open-cards .advised")
    expect(advised).to_have_attribute("card", shown.get_attribute("data-best"))
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="To the deal").tap()
    expect(shown).to_have_attribute("data-step", decisions.first.get_attribute("data-step"))

    page.goto(pupil["profile"])
    page.locator("#luck > summary").tap()
    page.get_by_role("button", name="Review my recent hands").tap()
    expect(page.locator("#luck")).to_contain_text("Hands counted: 3.")
    expect(page.locator("#luck progress")).to_have_count(0)
    assert serious_faults(page) == []
    page.evaluate("scrollTo(0, 0); document.querySelector('#luck form').requestSubmit()")
    expect(page.locator("#luck").get_by_role("alert")).to_be_in_viewport(ratio=0.9)
