"""Replays and profiles, as a member meets them."""

import json
import re

from playwright.sync_api import expect

from tests.scenes import replay_scenes
from tests.support.browsing import DESKTOP, PHONE, serious_faults
from tests.support.club import NAMES

# Whether a tap on each card's index would land on that card: on screen, and under nothing.
UNCOVERED = """cards => cards.map((card) => {
    const { x, y, width, height } = card.querySelector("text").getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("gorb-card") === card;
})"""


def test_a_hand_is_stepped_through_by_keys_slider_autoplay_and_address(server, visit):
    table = server.stage(replay_scenes.played_table, names=["Anna", "Boris"])
    record = table["records"][0]
    last = len(record["actions"])
    page = visit(table["profile"], table["sessions"]["Boris"], **DESKTOP)
    assert serious_faults(page) == []
    page.get_by_role("link", name="Hand 1").click()
    story, slider = page.locator("#story"), page.get_by_role("slider")
    expect(story).to_contain_text("Anna deals.")
    expect(page.locator(".near .seat-name")).to_have_text("Boris")
    expect(page.locator(".open-cards gorb-card[card]")).to_have_count(10)

    page.keyboard.press("ArrowRight")
    expect(story).to_have_text("You keep trump.")
    slider.fill("3")
    expect(page.locator(f".middle [card='{record['actions'][2]}']")).to_be_visible()
    slider.press("ArrowRight")
    expect(story).to_contain_text(re.compile("takes? the trick"))
    expect(page).to_have_url(re.compile("#4$"))
    page.reload()
    expect(page.locator(".open-cards gorb-card")).to_have_count(8)

    page.keyboard.press("End")
    expect(story).to_contain_text("the whole bank: 20 chips.")
    assert serious_faults(page) == []
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".sums")).to_have_count(0)
    page.get_by_role("button", name="Autoplay").click()
    expect(slider).to_have_value(str(last))
    expect(page.get_by_role("button", name="Autoplay", pressed=False)).to_be_visible()

    page.locator("#fairness summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_text()) == record
    page.get_by_role("link", name="Next hand").click()
    expect(story).to_contain_text("You deal.")


def test_seven_open_hands_can_be_read_on_a_small_phone_in_russian(server, visit):
    names = [(name * 8)[:24] for name in NAMES]
    table = server.stage(replay_scenes.played_table, names=names, count=1)
    page = visit(table["path"], **PHONE, locale="ru", color_scheme="dark", reduced_motion="reduce")
    assert serious_faults(page) == []
    page.get_by_role("link", name="Сдача 1").tap()
    cards = page.locator(".open-cards gorb-card[card]")
    expect(cards).to_have_count(35)
    assert all(cards.evaluate_all(UNCOVERED))
    page.goto(f"{page.url}#nonsense")
    for _ in range(7):
        page.get_by_role("button", name="На ход вперёд").tap()
    expect(page.locator("#story")).to_contain_text("берёт взятку")
    assert cards.evaluate_all(UNCOVERED) == [True] * 28
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page) == []
