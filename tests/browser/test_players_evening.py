"""What a player on a phone is told, and what stays in view, from the first round to the prizes."""

import re

from playwright.sync_api import expect

from tests.scenes import club_scenes, coach_scenes, evening_scenes, event_scenes, watching_scenes
from tests.support.browsing import DESKTOP, PHONE, serious_faults

RUSSIAN_PHONE = PHONE | {"locale": "ru-RU", "reduced_motion": "reduce"}
NAME = "Александра"


def is_whole(part):
    return part.evaluate("part => part.scrollWidth <= part.clientWidth")


def test_the_table_brings_a_ruling_the_break_and_the_prize(server, visit):
    cup = server.stage(evening_scenes.seated, names=[NAME], bots=3)
    page = visit(cup["path"], cup["sessions"][NAME], **RUSSIAN_PHONE)
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    server.stage(evening_scenes.penalize_and_announce, name=NAME, text="Чай готов. " * 6)
    ruling, announcement = page.locator("#reminders form"), page.locator("#announcement")
    expect(ruling).to_contain_text("Штраф −0,50")
    expect(announcement).to_contain_text("Организатор: Чай готов.")
    box = announcement.bounding_box()
    assert box["y"] + box["height"] <= page.locator("#board").bounding_box()["y"]
    assert serious_faults(page) == []
    ruling.get_by_role("button").tap()
    expect(ruling).to_have_count(0)

    page.get_by_title("Настройки").tap()
    expect(page.locator(".menu[open] > div > *").first).to_have_text("Позвать организатора")
    expect(page.locator(".keys")).to_be_hidden()
    expect(page.locator("#commitment code")).to_be_hidden()
    page.get_by_title("Настройки").tap()

    server.stage(evening_scenes.end_the_round)
    what_next = page.locator("#what-next")
    expect(what_next).to_contain_text(re.compile(r"Перерыв.*\d:\d\d.*пересадят", re.DOTALL))
    assert serious_faults(page) == []

    server.stage(event_scenes.next_round)
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    server.stage(evening_scenes.end_the_round)
    expect(what_next).to_contain_text(
        re.compile(r"выиграли турнир.*место: 1 из 4.*фишек", re.DOTALL)
    )
    expect(what_next.locator(".podium [data-place='1']")).to_contain_text(NAME)
    shared = page.locator("#places").get_by_role("button", name="Поделиться")
    expect(shared).to_have_attribute("data-shares", re.compile(r"^http.*/tournaments/\d+/$"))

    page.goto(cup["event"])
    expect(page.locator(".standings .loss")).to_have_text("вкл. −0,50")
    assert is_whole(page.locator("#standings-sheet"))
    page.locator(".whoami summary").click()
    assert is_whole(page.locator(".whoami .menu b"))


def test_a_table_that_is_playing_asks_for_no_news_as_it_loads(server, visit):
    cup = server.stage(evening_scenes.seated, names=[NAME], bots=3)
    page, asked, sockets = visit("/healthz", cup["sessions"][NAME]), [], []
    page.on("request", lambda request: asked.append(request.resource_type))
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(cup["path"])
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    assert "fetch" not in asked
    assert not [url for url in sockets if "/tournaments/" in url]


def test_a_substitute_is_foretold_and_leaves_the_tricks_in_view(server, visit):
    cup = server.stage(evening_scenes.seated, names=[NAME, "Борис"], bots=2)
    page = visit(cup["path"], cup["sessions"][NAME], **RUSSIAN_PHONE)
    server.stage(evening_scenes.replace, name="Борис")
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    server.stage(watching_scenes.finish, codes=[cup["path"].split("/")[2]])
    expect(page.locator(".results > .sheet")).to_contain_text("замена, вне зачёта")
    assert is_whole(page.locator(".results > .sheet"))


def test_places_explain_an_unwon_bank_and_a_practice_game_that_was_left(server, visit):
    table = server.stage(evening_scenes.unwon_bank)
    note = visit(table["path"]).locator("#places .note")
    expect(note).to_contain_text(f"Nobody won the last bank, {table['bank']}.")
    first = note.page.locator("#places tr:has([data-place='1']) .person").first.inner_text()
    expect(note.page.locator(".victors")).to_contain_text(first)
    expect(note.page.locator(".victors .avatar").first).to_be_visible()

    game = server.stage(evening_scenes.practice_left_after_a_hand, name="Vera")
    page = visit(game["path"], game["session"])
    expect(page.locator("#places .note")).to_contain_text("interrupted")
    expect(page.locator(".victors")).to_be_hidden()
    expect(page.locator(".results > .sheet")).to_be_hidden()


def test_a_seated_player_can_still_copy_the_link(server, visit):
    table = server.stage(club_scenes.casual_table, seated=["Anna", "Boris"])
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    page.locator("#seat-menu summary").tap()
    page.get_by_role("button", name="Copy the link").tap()
    expect(page.locator("#remark")).to_have_text("Link copied.")
    expect(page.locator("#share input")).to_have_value(page.url)


def test_now_playing_knows_of_a_duplicate_and_of_the_chosen_deck(server, visit):
    page = visit("/watch/")
    expect(page.get_by_role("heading", name="The tables are quiet")).to_be_visible()
    cup = server.stage(evening_scenes.seated, names=["Anna", "Boris"], format="duplicate")
    expect(page.get_by_role("heading", name="A tournament is playing")).to_be_visible()
    expect(page.get_by_text("The tables are quiet")).to_be_hidden()
    page.evaluate("localStorage['table.fourColours'] = 'true'")
    for path in ("/watch/", cup["event"]):
        page.goto(path)
        expect(page.locator("body")).to_contain_class("four-colours")


def test_a_reviewed_card_hides_none_of_its_neighbours(server, visit):
    pupil = server.stage(coach_scenes.pupil, count=1)
    page = visit(pupil["replay"], pupil["session"], **DESKTOP)
    cards = page.locator(".near .open-cards gorb-card")
    expect(cards).to_have_count(5)
    cards.first.evaluate("card => card.classList.add('chosen')")
    is_on_top = """(card) => {
      const { left, top } = card.getBoundingClientRect();
      return card.contains(document.elementFromPoint(left + 8, top + 12));
    }"""
    assert [card.evaluate(is_on_top) for card in cards.all()] == [True] * 5


def test_a_visitor_who_is_shut_out_applies_and_is_brought_back_to_the_same_spot(server, visit):
    table = server.stage(club_scenes.table, names=["Anna", "Boris"])
    page = visit(table["path"] + "#4", **PHONE)
    expect(page.locator(".seat").first).to_be_visible()
    server.stage(evening_scenes.shut_the_doors)
    expect(page.locator("main")).to_contain_text("This club is for members only.")
    expect(page.locator("main")).not_to_contain_text("You have been signed out")

    page.get_by_role("link", name="Join the club").tap()
    page.locator("[name=username]").fill("Vera")
    page.locator("[name=password1]").fill("a long and rare password")
    page.get_by_role("button", name="Apply to join").tap()
    expect(page.get_by_role("heading", name="Waiting for approval")).to_be_visible()
    server.stage(evening_scenes.approve)
    expect(page).to_have_url(table["path"] + "#4")
