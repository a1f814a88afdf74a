"""An organizer's evening, on her phone."""

import csv
import io
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.scenes import club_scenes, format_scenes
from tests.support.browsing import PHONE, play_a_turn, serious_faults
from tests.support.server import eventually

LISTS = ["accounts/member", "accounts/auditentry", "banks/transfer"]
LISTS += ["tournaments/tournament", "tournaments/ruling", "tournaments/rating"]
TOO_SMALL = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const targets = document.querySelectorAll("#container :is(a, button, summary, input)");
  return [...targets].filter((each) => {
    const area = each.matches("tbody th a") ? each.closest("tr") : (each.closest("label") ?? each);
    const { width, height } = area.getBoundingClientRect();
    return each.checkVisibility() && Math.round(Math.min(width, height)) < 44;
  }).map((each) => each.outerHTML);
}"""


def press(page, name):
    page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()


def is_usable(page):
    fits = page.evaluate("document.documentElement.scrollWidth <= 360")
    return fits and serious_faults(page) == []


def test_a_walk_in_a_pause_a_correction_after_the_prizes_and_an_export(server, visit):
    night = server.stage(format_scenes.tonight)
    event, api = f"/tournaments/{night['pk']}/", f"/api/v1/tournaments/{night['pk']}/"
    desk = visit("/admin/", night["sessions"]["Ольга"], **PHONE)
    anna = visit(event, night["sessions"]["Anna"], **PHONE)

    press(desk, "The door")
    desk.get_by_role("checkbox", name="Ольга").check()
    desk.get_by_role("searchbox").fill("Вера")
    press(desk, "Add “Вера” as a new member")
    vera = visit(urlsplit(desk.locator("#link").inner_text()).path, locale="ru-RU", **PHONE)
    vera.locator("main .primary").click()
    vera.goto(event)
    expect(vera.locator("#entry")).to_contain_text("Вы записаны")

    press(desk, "Next person")
    expect(desk.get_by_role("checkbox", name="Ольга")).to_be_checked()  # the tick was kept
    assert is_usable(desk)
    press(desk, "Let them in")
    expect(desk.locator(".messagelist")).to_have_text("In “Friday Cup”: Ольга.")

    desk.goto(f"/admin/tournaments/tournament/{night['pk']}/change/")
    press(desk, "Remove from the tournament: Ольга")
    desk.get_by_label("Reason").fill("Only organizing")
    press(desk, "Confirm")
    press(desk, "Start now")
    press(desk, "Confirm")
    players = (anna, vera)
    for page in players:
        expect(page.locator("#hand button")).to_have_count(5)

    desk.goto("/admin/")
    press(desk, "Control room")
    press(desk, "Pause all")
    expect(anna.locator("#prompt")).to_contain_text("The organizer has paused play")
    assert is_usable(desk)
    assert server.stage(club_scenes.logs) == [[]]
    press(desk, "Resume all")

    def is_finished():
        for page in players:
            play_a_turn(page)
        return server.json(api)["status"] == "finished"

    eventually(is_finished, "the table to be played out")
    paid, beaten = (row["player"] for row in server.json(f"{api}standings/"))

    press(desk, "Results and rulings")
    press(desk, "Correct the result")
    desk.get_by_label("Just places").check()
    for name, place in ((beaten, "1"), (paid, "2")):
        desk.get_by_label(f"{name}: Place").select_option(place)
    desk.get_by_label("Reason").fill("They had swapped phones")
    assert is_usable(desk)
    press(desk, "See what it changes")
    expect(desk.locator("li", has_text=beaten).filter(has_text="+200")).to_be_visible()
    assert is_usable(desk)
    press(desk, "Confirm")
    expect(desk.get_by_text("The ruling is made")).to_be_visible()
    desk.wait_for_load_state()
    desk.go_back()  # nothing asks to be sent again
    expect(desk.locator(".roll li")).to_have_count(1)
    vera.goto(event)
    expect(vera.locator("#rulings")).to_contain_text("They had swapped phones")

    desk.goto(f"/admin/tournaments/tournament/{night['pk']}/change/")
    desk.get_by_text("Download the standings").click()
    with desk.expect_download() as download:
        desk.get_by_role("link", name="CSV", exact=True).click()
    _, first, second = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert (first[:2], second[:2], "200" in first) == (["1", beaten], ["2", paid], True)

    for model in LISTS:
        desk.goto(f"/admin/{model}/")
        assert desk.evaluate(TOO_SMALL) == [], model

    members = csv.DictReader(io.StringIO(server.run("export_members").stdout.lstrip("\ufeff")))
    wallets = {row["username"]: int(row["chips"]) for row in members}
    assert (wallets[beaten], wallets[paid]) == (1100, 900)
    assert "All agree" in server.run("verify").stdout


def test_the_control_room_says_when_it_has_lost_the_server(server, visit):
    night = server.stage(format_scenes.tonight)
    room = f"/admin/tournaments/tournament/{night['pk']}/control/"
    desk = visit(room, night["sessions"]["Ольга"], **PHONE)
    notice = desk.get_by_role("alert").filter(has_text="Connection lost")
    desk.context.set_offline(True)
    expect(notice).to_be_in_viewport()
    expect(notice).to_have_css("position", "fixed")
    desk.context.set_offline(False)
    expect(notice).to_have_count(0)
