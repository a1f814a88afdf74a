"""Casual and practice tables, from the first tap to the results."""

import re

import pytest
from playwright.sync_api import expect

from tests.scenes import casual_scenes, club_scenes
from tests.support.browsing import DESKTOP, PHONE, play_a_turn, serious_faults

CALM = {"reduced_motion": "reduce"}


def button(page, name):
    return page.locator("#table").get_by_role("button", name=name)


def from_seat_menu(page, name):
    page.locator("#seat-menu summary").click()
    page.locator("#seat-menu").get_by_role("button", name=name).click()


def play_until(state, *pages):
    while not pages[0].locator(f"#table{state}").count():
        for page in pages:
            play_a_turn(page)


def own_stack(page):
    return page.locator(".near .chips")


@pytest.mark.both_databases
def test_a_phone_and_a_desktop_play_a_casual_game_and_the_wallets_add_up(server, visit):
    sessions = server.stage(club_scenes.sessions, names=["Anna", "Борис"])
    before = server.stage(casual_scenes.wallets)
    anna = visit("/tables/new/", sessions["Anna"], **DESKTOP, **CALM)
    anna.get_by_role("button", name="Open it and sit down").click()
    button(anna, "Copy").click()
    expect(anna.locator("#remark")).to_have_text("Link copied.")
    assert serious_faults(anna) == []
    server.stage(casual_scenes.set_pace, trick_pause_ms=0, hand_pause_ms=0, turn_seconds=120)

    link = anna.get_by_label("Send this link").input_value()
    boris = visit(link, sessions["Борис"], **PHONE, **CALM, locale="ru-RU")
    expect(anna.locator("#watching-count")).to_have_text("1")
    boris.locator(".seat[data-chair='2']").get_by_role("button", name="Сесть Взнос 100").tap()
    expect(anna.locator(".far .seat-name")).to_have_text("Борис")
    expect(boris.locator("#hand button")).to_have_count(5)

    from_seat_menu(boris, "Уйти после этой сдачи")
    expect(anna.locator(".far .seat-tag")).to_have_text("leaving")
    expect(boris.locator("#wish")).to_have_text("Уходите после сдачи")
    from_seat_menu(boris, "Остаться за столом")
    from_seat_menu(boris, "Пропускать сдачи")
    expect(boris.locator("#wish")).to_have_text("Перерыв после сдачи")
    play_until("[data-status=waiting]", anna, boris)
    expect(anna.locator(".far .seat-tag")).to_have_text("sitting out")
    expect(button(boris, "Вернуться в игру")).to_be_visible()

    stacks = {page: int(own_stack(page).inner_text()) for page in (anna, boris)}
    loser = min(stacks, key=stacks.get)
    assert stacks[loser] < 100
    from_seat_menu(loser, re.compile("Top up to 100|Докупить до 100"))
    expect(own_stack(loser)).to_have_text("100")

    button(boris, "Вернуться в игру").tap()
    expect(boris.locator("#hand button")).to_have_count(5)
    from_seat_menu(boris, "Уйти после этой сдачи")
    expect(anna.locator(".far .seat-tag")).to_have_text("leaving")
    play_until("[data-status=waiting]", anna, boris)
    expect(boris.locator("#dock")).to_contain_text("Стек вернулся в кошелёк")
    expect(boris.locator("#dock")).to_contain_text("Ваш итог")
    expect(anna.locator("#commentary")).to_contain_text("Борис has left the table.")
    button(anna, "Leave the table").click()

    net = int(anna.locator("#places .mine strong").inner_text().replace("\N{MINUS SIGN}", "-"))
    after = server.stage(casual_scenes.wallets)
    assert after == {"Anna": before["Anna"] + net, "Борис": before["Борис"] - net}


def test_a_visitor_signs_in_from_a_chair_and_pays_a_share_to_join(server, visit):
    table = server.stage(casual_scenes.carried_bank, newcomer="Eva")
    page = visit(table["path"], **PHONE, **CALM)
    button(page, "Sit here").tap()
    page.locator("[name=login]").fill("Eva")
    page.locator("[name=password]").fill(table["password"])
    page.keyboard.press("Enter")
    button(page, "Sit down with 100").tap()

    expect(page.locator("#dock")).to_contain_text("wait until the carried bank is won")
    assert serious_faults(page) == []
    button(page, "Pay 10 to play next").tap()
    expect(page.locator("#dock")).to_contain_text("You are in the next hand, and pay 10")

    server.stage(casual_scenes.set_pace, rotations=1, dealer_steps=3, plays_extra_hands=False)
    page.reload()
    expect(page.locator("#hand-title")).to_have_text("Hand 2 of 2")
    expect(page.locator("#dock")).not_to_contain_text("next hand")


def test_one_player_asks_for_a_rematch_and_the_other_is_told(server, visit):
    table = server.stage(club_scenes.casual_table, seated=["Anna", "Boris"], rotations=1)
    anna, boris = (
        visit(table["path"], session, **DESKTOP, **CALM) for session in table["sessions"].values()
    )
    play_until("[data-status=closed]", anna, boris)
    expect(anna.locator("#places tbody tr")).to_have_count(2)
    assert serious_faults(anna) == []

    button(anna, "Rematch").click()
    expect(boris.locator("#places")).to_contain_text("A rematch is open.")
    button(anna, "Leave the table").click()
    expect(boris.locator("#places")).not_to_contain_text("A rematch is open.")
    anna.goto(table["path"])

    button(anna, "Rematch").click()
    expect(anna.get_by_label("Send this link")).to_be_visible()
    expect(boris.locator("#places")).to_contain_text("A rematch is open.")
    boris.evaluate("window.isSamePage = true")
    button(boris, "Join the rematch").click()
    expect(boris.locator("#hand button")).to_have_count(5)
    assert boris.evaluate("window.isSamePage")
    assert boris.url == anna.url
    assert table["path"] not in anna.url


def test_a_member_who_is_short_is_told_the_top_up_the_total_and_why_there_is_no_rematch(
    server, visit
):
    table = server.stage(casual_scenes.after_a_loss_to_own_bot, name="Anna", wallet=5)
    page = visit(table["path"], table["session"], **PHONE, **CALM)
    from_seat_menu(page, "Add your last 5")
    expect(page.locator("#remark")).to_have_text("Added to your stack from your wallet: 5.")
    page.locator("#seat-menu summary").click()
    expect(page.locator("#seat-menu")).to_contain_text("No top-up: your wallet is empty.")
    page.locator("#seat-menu").get_by_role("button", name="Leave the table").click()
    expect(page.locator("#places .total")).to_have_text(
        "Your total: 0 (you \N{MINUS SIGN}10, your bots +10)."
    )

    server.stage(casual_scenes.leave_in_wallet, name="Anna", chips=99)
    button(page, "Rematch").tap()
    expect(page.locator("#remark")).to_contain_text("Not enough chips")
    expect(page.locator("#remark")).to_be_in_viewport(ratio=1)

    server.stage(casual_scenes.leave_in_wallet, name="Anna", chips=150)
    page = visit(table["path"], table["session"], **PHONE, **CALM, locale="ru-RU")
    page.locator("button.rematch").tap()
    expect(page).not_to_have_url(table["path"])
    expect(page.locator("#remark")).to_contain_text("Не все ваши боты сели за стол. Не хватает")


def test_a_guest_plays_a_practice_game_and_plays_again(server, visit):
    page = visit("/", **PHONE, **CALM)
    page.locator("form[action='/practice/'] button").first.tap()
    expect(page.get_by_text("· Practice")).to_be_visible()
    first = page.url
    server.stage(
        casual_scenes.set_pace, trick_pause_ms=0, hand_pause_ms=0, bot_pause_ms=0, rotations=1
    )
    play_until("[data-status=closed]", page)

    expect(page.locator("#places").get_by_role("link", name="Join the club")).to_be_visible()
    button(page, "Play again").tap()
    expect(page.locator("#hand button")).to_have_count(5)
    assert page.url != first


def test_a_sleeper_is_sat_out_and_told_why(server, visit):
    table = server.stage(
        club_scenes.casual_table,
        seated=["Anna", "Boris"],
        chairs=2,
        turn_seconds=1,
        time_bank_seconds=0,
    )
    page = visit(table["path"], table["sessions"]["Anna"], **PHONE, **CALM, color_scheme="dark")
    expect(page.locator("#prompt .headline")).to_contain_text("You missed your turns")
    expect(page.locator("#dock .primary:visible")).to_have_text(["Deal me in"])
    expect(page.get_by_label("Send this link")).to_be_hidden()
    page.locator("#seat-menu summary").tap()
    expect(page.locator("#seat-menu .primary")).to_be_visible()
    assert serious_faults(page) == []
    page.locator("#seat-menu summary").tap()
    expect(page.locator("#come-back")).to_be_hidden()
    button(page, "Deal me in").tap()
    expect(page.locator(".near .seat-tag")).to_be_empty()


def test_a_spectator_is_told_that_the_clocks_have_stopped(server, visit):
    table = server.stage(club_scenes.table, names=["Anna"], bots=1)
    anna = visit(table["path"], table["sessions"]["Anna"], **DESKTOP)
    watcher = visit(table["path"], **PHONE)
    expect(anna.locator("[data-legal]").first).to_be_visible()
    anna.goto("/rules/")
    expect(watcher.locator("#prompt")).to_contain_text("The clocks have stopped.")
    expect(watcher.get_by_role("timer")).to_have_class(re.compile("stopped"))
    expect(watcher.get_by_role("group", name="Anna")).to_contain_text("offline")
    anna.goto(table["path"])
    expect(watcher.locator("#prompt")).to_contain_text("Anna decides on trump")
    expect(watcher.get_by_role("group", name="Anna")).not_to_contain_text("offline")
