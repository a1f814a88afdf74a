"""The coach, with the real server's worker and process pool."""

import re

from playwright.sync_api import expect

from tests.scenes import coach_scenes
from tests.support.browsing import PHONE, play_a_turn, serious_faults


def test_a_hint_then_a_review_then_luck_and_skill(server, visit):
    pupil = server.stage(coach_scenes.pupil, count=3)
    page = visit(pupil["practice"], pupil["session"], **PHONE, reduced_motion="reduce")
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#advice")).to_contain_text("Keep trump: ")
    assert page.locator("#advice").bounding_box()["y"] > page.locator(".near").bounding_box()["y"]
    page.get_by_text("Figures").tap()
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
    expect(shown.locator(".why")).to_contain_text(" of ")
    page.get_by_text("Figures").tap()
    expect(page.locator(".figures:visible li").first).to_contain_text(re.compile(r"\d\.\d"))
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


def test_a_visitor_learns_by_keyboard_alone_and_ends_one_key_from_practice(visit):
    page = visit("/", **PHONE, reduced_motion="reduce")
    page.clock.install()
    page.get_by_role("link", name="Learn by playing").press("Enter")
    title, aside = page.locator("#tip-title"), page.locator("#aside")

    def wait_for_the_learner():
        while not page.locator("#dock :is(.primary, [data-legal]):focus").count():
            page.clock.run_for(700)

    expect(title).to_have_text("Five cards, one bank")
    page.keyboard.press("Enter")
    wait_for_the_learner()
    page.locator("[data-card=AH]").press("Enter")
    expect(aside).to_have_text("You must follow suit: spades.")
    assert serious_faults(page) == []
    page.route("**/learn/1/*", lambda route: route.abort(), times=1)
    page.locator("[data-legal]").press("Enter")
    expect(aside).to_contain_text("Try again.")

    seen = []
    while not page.locator("#ending").is_visible():
        seen.append(title.text_content())
        said = page.locator("#commentary p").last.element_handle()
        page.keyboard.press("Enter")
        page.wait_for_function("(said) => said.nextSibling", arg=said)
        wait_for_the_learner()
    ideas = ["A trick", "Follow suit", "Trump", "Three tricks win", "The bank is carried"]
    ideas += ["A gorb!", "Changing trump"]
    assert [each for each in seen if each in ideas] == ideas
    expect(page.get_by_role("log")).to_contain_text("You take the whole bank: 30 chips.")
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/tables/"))
