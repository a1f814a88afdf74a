"""A whole club night, in real browsers against the real server."""

import json
import re
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import DESKTOP, PHONE, cards_on, play_a_turn
from tests.support.club import PASSWORD

ZONE = "Asia/Novosibirsk"
PENALISED = "Anna"


def found_the_club(desk):
    expect(desk.get_by_label("Time zone")).to_have_value(ZONE)
    desk.get_by_label("Club name").fill("Горбунок")
    desk.get_by_label("Your name").fill("Olga")
    desk.get_by_label("Password").fill(PASSWORD)
    desk.get_by_role("button", name="Open the club").click()


def schedule(desk):
    desk.get_by_role("link", name="Schedule a tournament").click()
    for fold in ("More settings", "Tables and seating", "Prizes", "Breaks and clocks"):
        desk.locator(f"summary:text-is('{fold}')").click()
    # Even "Fast" pauses for longer than a test can wait.
    desk.get_by_label("Normal").evaluate("choice => { choice.value = '0-300-800' }")
    settings = {
        "name": "Friday Cup",
        "starts_at": f"{datetime.now(ZoneInfo(ZONE)) + timedelta(days=1):%Y-%m-%dT%H:%M}",
        "buy_in": 200,
        "prize_shares": "70, 30",
        "round_count": 2,
        "rotations": 1,
        "break_seconds": 2,
        "turn_seconds": 6,
        "time_bank_seconds": 0,
    }
    desk.get_by_label("Percentages of my own").check()
    for name, value in settings.items():
        desk.locator(f"#id_{name}").fill(str(value))
    desk.locator("[name=_save]").click()


def bring_the_start_forward(desk):
    # The picker offers whole minutes, and a test cannot wait that long.
    start = desk.locator("#id_starts_at")
    start.evaluate("field => { field.step = 1 }")
    start.fill(
        f"{datetime.now(ZoneInfo(ZONE)) + timedelta(seconds=5):%Y-%m-%dT%H:%M:%S}".removesuffix(
            ":00"
        )
    )
    desk.locator("[name=_save]").click()


def register_and_join(page, name):
    page.locator(".hero a[href*=signup]").click()
    page.locator("#id_username").fill(name)
    page.locator("#id_password1").fill(PASSWORD)
    page.locator("main form button").click()
    expect(page.locator("#wallet")).to_contain_text(re.compile(r"1.000"))
    page.get_by_role("link", name="Friday Cup").click()
    page.locator("#entry button").click()
    expect(page.locator("#wallet")).to_contain_text("800")
    return page


def play_until(done, players):
    deadline = time.monotonic() + 120
    while not done():
        assert time.monotonic() < deadline, "the evening is stuck"
        for page in players:
            play_a_turn(page)


def points_of(page, name):
    return page.locator(".standings tr", has_text=name).locator(".points")


def statement_of(page):
    page.goto("/statement/")
    cells = page.locator("#statement tbody td:nth-child(2)").all_inner_texts()
    return [int(re.sub(r"[\s,]", "", cell).replace("−", "-")) for cell in cells]


def test_a_club_night_runs_end_to_end(server, visit):
    desk = visit(server.set_up_path, timezone_id=ZONE, **DESKTOP)
    found_the_club(desk)
    schedule(desk)

    anna = register_and_join(visit("/", **DESKTOP), "Anna")
    boris = register_and_join(visit("/", locale="ru-RU", **PHONE), "Борис")
    walker = register_and_join(visit("/", **DESKTOP), "Walter")
    expect(boris.locator("#entry")).to_contain_text("Вы записаны")
    expect(desk.locator("#desk")).to_contain_text("Walter")
    event = anna.url
    board = visit(event)

    # With no click from anybody, each page goes to its table.
    bring_the_start_forward(desk)
    for page in (anna, boris, walker):
        page.wait_for_url("**/tables/*/")
    first_table = anna.url
    walker.close()

    # Every frame that a visitor gets is kept, and checked against the hand records at the end.
    visitor, frames = visit(event), []
    visitor.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    visitor.get_by_role("link", name="Table 1").click()
    players = (anna, boris)
    play_until(lambda: len(cards_on(visitor)) >= 3, players)
    expect(visitor.locator("#hand [data-card]")).to_have_count(0)

    desk.get_by_role("link", name=f"Ruling: {PENALISED}").click()
    desk.get_by_text("Another reason or ruling").click()
    desk.get_by_label("Points").fill("5")
    desk.get_by_label("Reason").fill("Table talk")
    desk.get_by_role("button", name="See what it changes").click()
    desk.get_by_role("button", name="Confirm").click()
    expect(board.locator(".rulings")).to_contain_text("Table talk")
    expect(points_of(board, PENALISED)).to_contain_text("−")

    play_until(lambda: first_table not in (anna.url, boris.url), players)
    play_until(lambda: board.locator("#heading .finished").count(), players)

    names = board.locator(".standings tbody th > .name").all_inner_texts()
    assert names == ["Борис", "Anna", "Walter"]
    expect(board.locator(".standings tr", has_text="Walter")).to_contain_text("absent")
    assert statement_of(boris) == [420, -200, 1000]
    assert statement_of(anna) == [180, -200, 1000]

    assert {mover for log in server.stage(club_scenes.logs) for _, mover in log} == {
        "player",
        "clock",
    }
    assert "All agree" in server.run("verify").stdout
    assert_no_hidden_card(
        frames, [json.loads(line) for line in server.run("export_hands").stdout.splitlines()]
    )


def assert_no_hidden_card(frames, records):
    views = [view for view in map(json.loads, frames) if view["type"] == "view"]
    dealt = [view for view in views if view["table"]["hand"]]
    assert len(dealt) > 10
    for view in dealt:
        hand, record = view["table"]["hand"], records[view["table"]["hand_number"] - 1]
        played = sum(5 - player["cards_held"] for player in hand["players"])
        face_up = [action for action in record["actions"] if action not in ("keep", "change")][
            :played
        ]
        face_up += record["deck"][15 : 16 + (hand["changer"] is not None)]
        if hand["result"] and hand["result"]["by"] == "gorb":
            face_up += [rank + hand["trump"] for rank in "AKQ"]
        assert set(re.findall(r'"((?:10|[6-9JQKA])[SHDC])"', json.dumps(view))) <= set(face_up)
