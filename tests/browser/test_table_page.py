"""The table page, as a player meets it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.scenes import club_scenes, layout_scenes
from tests.support.browsing import DESKTOP, PHONE, cards_on, play_a_turn, serious_faults
from tests.support.table_layout import SCREENS, layout_faults
from tests.support.thumb import Thumb

# The cards of a fan overlap, so only a card's corner is sure to be in reach.
CORNER = {"x": 12, "y": 30}
LINGER = {"hand_pause_ms": 60_000}
# They are written into the page, as the real ones come and go by the clock.
ADD_REMARK_AND_TAGS = """() => {
  const remark = "Время вышло: автоходом сыграна десятка червей. Пауза закончилась.";
  document.getElementById("remark").append(remark);
  const tag = () => document.querySelectorAll(".seat-tag:empty").forEach((each) => {
    each.append("не в сети");
  });
  new MutationObserver(tag).observe(document.body, { childList: true, subtree: true });
  tag();
}"""
BOUNCE_MS = 150
# One touch that lands twice. It is made in the page, where nothing can come between the two.
BOUNCING_TAP = """(button) => {
  const taps = [1, 2].map((detail) => new MouseEvent("click", { bubbles: true, detail }));
  button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }));
  for (const tap of taps) button.dispatchEvent(tap);
}"""


@pytest.fixture
def pair(server, visit):
    """Anna deals, on the device given. Boris, at a desktop, speaks and leads first."""

    def pair(device=DESKTOP, **policy):
        table = server.stage(club_scenes.table, names=["Anna", "Boris"], **LINGER | policy)
        anna = visit(table["path"], table["sessions"]["Anna"], **device)
        boris = visit(table["path"], table["sessions"]["Boris"], **DESKTOP)
        for page in (anna, boris):
            expect(page.locator("#hand button")).to_have_count(5)
        return anna, boris

    return pair


def card(page, name):
    return page.locator(f"#hand [data-card='{name}']")


def held(page):
    return page.locator("#hand button").evaluate_all("all => all.map((b) => b.dataset.card)")


def keep(*pages):
    for page in pages:
        page.locator("[data-call=keep][data-legal]").click()
    expect(pages[0].locator("#table")).to_have_attribute("data-phase", "tricks")


def a_lead_to_follow(leader, follower):
    """A card to lead, a card that follows it, and a card that would not."""
    theirs = held(follower)
    return next(
        (lead, follows, other)
        for lead in held(leader)
        for follows in theirs
        for other in theirs
        if lead[-1] == follows[-1] != other[-1]
    )


def test_a_whole_hand_is_played_by_keyboard_and_read_aloud(server, visit):
    table = server.stage(club_scenes.table, names=["Anna"], bots=3, **LINGER)
    page = visit(table["path"], table["sessions"]["Anna"], **DESKTOP)
    root, moves = page.locator("#table"), 0
    expect(page.locator("[data-legal]").first).to_be_visible()
    expect(page).to_have_title(re.compile("^Your turn"))
    while not page.locator("[data-legal]:focus").count():
        page.keyboard.press("ArrowRight")

    while root.get_attribute("data-phase") != "over":
        page.keyboard.press("Enter")
        moves += 1
        choice = "[data-legal]:focus:not(:only-child)"  # the last card plays itself
        expect(page.locator(f"{choice}, #table[data-phase=over]")).to_be_attached()

    [log] = server.stage(club_scenes.logs)
    assert moves >= 3
    own = [(action, mover) for action, mover in log if mover != "bot"]
    has_last_card = sum(action != "keep" for action, _ in own) == 5
    assert [mover for _, mover in own] == ["player"] * (moves + has_last_card)
    expect(page.locator("#table").get_by_role("log")).to_contain_text("takes the trick")
    expect(page.locator("#table").get_by_role("log")).to_contain_text(
        page.locator("#prompt .headline").inner_text()
    )
    expect(page.locator("#prompt")).to_contain_text(re.compile(r"\d+ chips"))

    expect(page.get_by_role("button", name="Next hand")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator("#hand-title")).to_contain_text("Hand 2")


def test_forced_moves_make_themselves_and_everybody_taps_to_go_on(server, pair):
    anna, boris = pair(PHONE, bots=2)  # five tricks are played, and Boris's fourth card is forced
    second_tab = boris.context.new_page()
    boris.get_by_title("Settings").click()
    boris.get_by_label("Play my only legal card for me").check()
    boris.get_by_label("Always keep trump").check()
    boris.get_by_title("Settings").click()
    second_tab.goto(boris.url)
    second_tab.keyboard.press("Shift")
    keep(anna)

    # Boris plays only when he has a choice, and Anna all but her last card.
    choose = "(selector) => setInterval(() => document.querySelector(selector)?.click(), 20)"
    anna.evaluate(choose, "#hand [data-legal]:not(:only-child)")
    boris.evaluate(choose, "#hand [data-legal] ~ [data-legal]")
    expect(anna.locator("#ready")).to_be_visible()
    [log] = server.stage(club_scenes.logs)
    assert [mover for _, mover in log if mover != "bot"] == ["player"] * 12
    for page in (boris, second_tab):
        assert "moved on" not in page.locator("#commentary").text_content()

    expect(anna.locator("#ready")).to_be_enabled()
    anna.locator("#prompt .headline").tap()
    expect(anna.locator("#prompt")).to_contain_text("Waiting for Boris")
    second_tab.get_by_role("button", name="Next hand").click()
    expect(anna.locator("#hand-title")).to_contain_text("Hand 2")


@pytest.mark.parametrize("move_arrives", [True, False], ids=["answer lost", "move lost"])
def test_a_dropped_connection_heals_and_the_move_is_made_once(server, pair, move_arrives):
    anna, boris = pair()
    keep(boris, anna)
    lines, sent, line_is = [], [], {"dead": False}

    def relay(line):
        if line_is["dead"]:
            line.close()
            return
        upstream = line.connect_to_server()
        lines.append(line)

        def pass_on(text):
            if json.loads(text)["type"] == "move":
                sent.append(json.loads(text))
            if move_arrives or not line_is["dead"]:
                upstream.send(text)

        line.on_message(pass_on)
        upstream.on_message(lambda text: line_is["dead"] or line.send(text))

    boris.route_web_socket(re.compile(r"/ws/tables/\w+/page/\?"), relay)
    boris.reload()
    expect(boris.locator("#hand [data-legal]")).to_have_count(5)
    boris.evaluate("window.neverReloaded = true")
    lead = held(boris)[0]

    line_is["dead"] = True
    card(boris, lead).click()
    expect(card(boris, lead)).to_have_class(re.compile("sent"))
    expect(anna.locator(".trick gorb-card")).to_have_count(int(move_arrives))
    expect(boris.locator("#prompt .headline")).to_have_text("Sending your move…")
    lines[-1].close()
    expect(boris.get_by_text("Connection lost").first).to_be_visible()
    line_is["dead"] = False

    expect(boris.get_by_text("Connection lost").first).to_be_hidden()
    expect(card(boris, lead)).to_have_count(0)
    expect(anna.locator(".trick gorb-card")).to_have_attribute("card", lead)
    assert len(sent) == 2
    assert sent[0] == sent[1]
    assert server.stage(club_scenes.logs) == [
        [["keep", "player"], ["keep", "player"], [lead, "player"]]
    ]
    assert boris.evaluate("window.neverReloaded")


def test_a_page_whose_pushes_stop_notices_from_the_heartbeat_and_catches_up(pair):
    anna, boris = pair()
    lines, asked = [], []

    def relay(line):
        """Carries heartbeats, and a view only as the answer to connecting or asking."""
        upstream, owed = line.connect_to_server(), [True]
        lines.append(line)

        def pass_up(text):
            if json.loads(text)["type"] == "sync":
                asked.append(text)
                owed.append(True)
            upstream.send(text)

        def pass_down(text):
            if json.loads(text)["type"] != "view" or (owed and owed.pop()):
                line.send(text)

        line.on_message(pass_up)
        upstream.on_message(pass_down)

    anna.route_web_socket(re.compile(r"/ws/tables/\w+/page/\?"), relay)
    anna.reload()
    expect(anna.locator("#hand button")).to_have_count(5)
    boris.locator("[data-call=keep][data-legal]").click()
    expect(anna.locator("[data-call=keep][data-legal]")).to_be_visible()
    assert asked
    assert len(lines) == 1


def test_a_thumb_must_tap_twice_and_is_told_why_a_card_will_not_do(pair):
    anna, boris = pair(PHONE)
    keep(boris, anna)
    lead, follows, other = a_lead_to_follow(boris, anna)
    card(boris, lead).click()
    expect(card(anna, follows)).to_have_attribute("data-legal", "")

    card(anna, other).tap(position=CORNER)
    expect(anna.locator("#prompt .stressed")).to_contain_text("You must follow suit")
    assert anna.locator("#remark").text_content() == ""
    card(anna, follows).evaluate(BOUNCING_TAP)
    expect(anna.locator("#prompt")).to_contain_text("Tap again to play it.")
    assert len(held(anna)) == 5
    anna.wait_for_timeout(BOUNCE_MS)
    card(anna, follows).tap(position=CORNER)
    expect(card(anna, follows)).to_have_count(0)

    boris.get_by_title("Last trick").click()
    expect(boris.locator("#last-trick gorb-card")).to_have_count(2)


def test_a_double_tap_acts_once_and_a_quick_tap_elsewhere_still_counts(server, pair):
    anna, boris = pair(PHONE | {"reduced_motion": "reduce"})
    anna.locator("[data-setting=guard]").evaluate("box => box.click()")
    thumb = Thumb(anna)

    thumb.tap(anna.locator("[data-call=keep]"))
    thumb.tap_again(after_ms=220)
    keep(boris)
    lead, follows, _ = a_lead_to_follow(boris, anna)
    card(boris, lead).click()
    expect(card(anna, follows)).to_have_attribute("data-legal", "")

    thumb.tap(card(anna, follows))
    expect(card(anna, follows)).to_have_count(0)
    assert thumb.is_over("#hand button")
    thumb.tap_again(after_ms=220)
    assert anna.locator("#hand :is(.planned, .sent)").count() == 0
    assert len(server.stage(club_scenes.logs)[0]) == 4

    chosen = max(held(anna), key=lambda name: thumb.distance_to(card(anna, name)))
    thumb.tap(card(anna, chosen), after_ms=100)
    expect(anna.locator(f"#hand .planned, .trick [card='{chosen}']")).to_be_visible()


def test_no_single_tap_takes_a_seated_player_from_the_table(pair):
    anna, _ = pair(PHONE)
    expect(anna.locator("a[href]:visible:not(.skip)")).to_have_count(0)
    anna.get_by_title("Settings").tap()
    with anna.expect_popup():
        anna.get_by_role("link", name="Rules").tap()
    anna.get_by_title("Your seat").tap()
    anna.get_by_role("link", name="keeping the seat").tap()
    expect(anna).to_have_url("/")


def test_the_stakes_of_a_change_stay_in_sight_until_it_is_made(pair):
    anna, boris = pair(PHONE)
    expect(anna.locator("#prompt")).to_contain_text("If you change on your turn: a win pays 10")
    boris.locator("[data-call=keep]").click()
    anna.locator("[data-call=change][data-legal]").tap()
    expect(anna.locator("#prompt")).to_contain_text("Tap again to change trump.")
    expect(anna.locator("#prompt")).to_contain_text("a win pays 10, not 20")


def test_trumps_the_lead_and_the_card_that_is_winning_are_marked(server, visit):
    # In this deal a bot changes trump, so Anna is not asked, and she plays last.
    table = server.stage(club_scenes.table, names=["Anna"], bots=6, **LINGER)
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    expect(page.locator("#hand [data-legal]").first).to_be_visible()

    def cards(selector):
        return [each.get_attribute("card") for each in page.locator(selector).all()]

    trick, trump = cards(".trick gorb-card"), cards(".trump gorb-card")[-1][-1]
    suit = trump if any(each[-1] == trump for each in trick) else trick[0][-1]
    rivals = [each for each in trick if each[-1] == suit]
    assert cards(".play:has(.led) gorb-card") == trick[:1]
    assert cards(".best gorb-card") == [max(rivals, key=lambda each: "67891JQKA".index(each[0]))]
    assert cards("#hand .of-trump") == [each for each in held(page) if each[-1] == trump] != []


def test_moves_chosen_in_advance_are_made_unless_they_turn_out_illegal(server, pair):
    anna, boris = pair()
    anna.locator("[data-call=keep]").click()
    expect(anna.locator("#prompt")).to_contain_text("You will keep trump")
    keep(boris)
    expect(anna.locator("#table")).to_have_attribute("data-phase", "tricks")

    lead, follows, other = a_lead_to_follow(boris, anna)
    card(anna, other).click()
    expect(anna.locator("#prompt")).to_contain_text("Chosen for your turn")
    card(boris, lead).click()
    expect(anna.locator("#remark")).to_contain_text("Cancelled")
    assert [action for action, _ in server.stage(club_scenes.logs)[0]] == ["keep", "keep", lead]

    card(anna, follows).click()
    expect(card(anna, follows)).to_have_count(0)
    leader, follower = (anna, boris) if anna.locator(".near .won").count() else (boris, anna)
    lead, follows, _ = a_lead_to_follow(leader, follower)
    card(follower, follows).click()
    expect(follower.locator("#prompt")).to_contain_text("Chosen for your turn")
    card(leader, lead).click()
    expect(card(follower, follows)).to_have_count(0)


def test_the_table_speaks_russian_and_fits_a_small_phone(server, visit):
    name = "Константин Константинов"
    table = server.stage(club_scenes.table, names=[name], bots=6, **LINGER)
    page = visit(table["path"], table["sessions"][name], **PHONE, locale="ru-RU")
    expect(page.locator("#prompt")).to_contain_text("Ваш ход")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Сдача 1 из 7")

    spoken = page.locator("#table").aria_snapshot()
    assert not re.findall(r"\b(?:trump|tricks?|stack|dealer|bank|of)\b", spoken, re.IGNORECASE)
    letters = {
        text for text in page.locator("gorb-card text").all_text_contents() if text.isalpha()
    }
    assert letters
    assert letters <= set("ВДКТ")
    for seat in page.locator(".seat").all():
        expect(seat).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_nothing_overlaps_or_is_too_small_at_any_table_on_any_screen(server, visit):
    tables = server.stage(layout_scenes.crowded_tables)
    page = visit("/healthz", tables["session"], **PHONE, locale="ru-RU", reduced_motion="reduce")
    for path in tables["paths"]:
        page.goto(path)
        expect(page.locator("#reactions")).to_be_visible()
        page.evaluate(ADD_REMARK_AND_TAGS)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert layout_faults(page) == [], (tables["paths"].index(path), width, height)
    expect(page.locator(".bank")).to_have_attribute("data-size", "huge")


def test_a_phone_vibrates_on_its_turn_until_that_is_switched_off(pair):
    anna, boris = pair(PHONE)
    anna.evaluate("window.shaken = 0, navigator.vibrate = () => window.shaken++, null")
    boris.locator("[data-call=keep]").click()
    anna.locator("[data-call=keep][data-legal]").tap()
    assert anna.evaluate("shaken") == 1

    anna.get_by_title("Settings").tap()
    anna.get_by_label("Vibration").uncheck()
    boris.locator("#hand [data-legal]").first.click(position=CORNER)
    expect(anna.locator("#hand [data-legal]").first).to_be_visible()
    assert anna.evaluate("shaken") == 1
    boris.get_by_title("Settings").click()
    expect(boris.get_by_label("Sound")).to_be_visible()
    expect(boris.get_by_label("Vibration")).to_be_hidden()


def test_the_clock_ignores_the_date_on_the_device(server, visit):
    table = server.stage(club_scenes.table, names=["Anna", "Boris"], turn_seconds=600)
    page = visit(table["path"], table["sessions"]["Boris"], **PHONE)
    page.clock.set_system_time("2001-01-01T00:00:00")
    page.reload()
    seconds = page.get_by_role("timer").locator("strong")
    expect(seconds).to_have_text(re.compile(r"^[45]\d\d$"))
    shown = seconds.inner_text()
    page.clock.set_system_time("2099-01-01T00:00:00")
    expect(seconds).not_to_have_text(shown)
    expect(seconds).to_have_text(re.compile(r"^[45]\d\d$"))


def test_a_player_who_is_away_takes_the_seat_back_with_one_tap(server, visit):
    table = server.stage(club_scenes.table, names=["Anna"], bots=1, time_bank_seconds=0, **LINGER)
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    expect(page.locator("[data-legal]").first).to_be_visible()
    server.stage(club_scenes.hurry)
    expect(page.locator("#table")).to_have_attribute("data-phase", "over")
    expect(page.locator("#commentary")).to_contain_text("Time ran out: the clock played the")
    expect(page).to_have_title(re.compile("^You are away"))
    page.locator("#come-back").tap()
    expect(page.locator("#come-back")).to_be_hidden()


def test_a_spectator_sees_no_hand_and_axe_finds_nothing_serious(server, visit):
    table = server.stage(club_scenes.table, names=["Anna"], bots=1, hand_pause_ms=0)
    calm = {"reduced_motion": "reduce"}
    watcher = visit(table["path"], **PHONE, **calm, color_scheme="dark")
    page = visit(table["path"], table["sessions"]["Anna"], **DESKTOP, **calm)
    expect(page.locator("[data-legal]").first).to_be_visible()
    expect(watcher.locator("#prompt")).to_contain_text("You are watching.")
    assert not set(cards_on(watcher)) & set(held(page))
    assert serious_faults(page) == []
    watcher.get_by_title("Settings").tap()
    assert serious_faults(watcher) == []

    while page.locator("#table").get_attribute("data-status") != "closed":
        play_a_turn(page)
    expect(page.locator("#places tbody tr")).to_have_count(2)
    assert serious_faults(page) == []
