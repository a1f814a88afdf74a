"""Scheduling from a phone, and reading the result from another zone."""

import re

from playwright.sync_api import expect

from tests.scenes import scheduling_scenes
from tests.support.browsing import PHONE, serious_faults

ADD = "/admin/tournaments/tournament/add/"


def test_a_weekly_evening_takes_a_few_taps_and_is_shown_in_the_viewers_zone(server, visit):
    session = server.stage(scheduling_scenes.organizer_in, zone="Europe/Moscow")
    desk = visit(ADD, session, timezone_id="Asia/Tokyo", **PHONE)
    desk.get_by_role("link", name="Friday night").tap()
    expect(desk.locator("#gist")).to_have_text("16 players: about 2 h")
    desk.get_by_text("More settings").tap()
    desk.get_by_text("Tables and seating").tap()
    expect(desk.locator("#id_table_size")).to_be_visible()
    expect(desk.locator("#id_advancing")).to_be_hidden()

    desk.get_by_label("Format").select_option("knockout")
    desk.get_by_label("Fast").check()
    expect(desk.locator("#id_advancing")).to_be_visible()
    expect(desk.locator("#id_round_count")).to_be_hidden()
    expect(desk.locator("#preview")).to_contain_text("3 rounds")
    desk.locator("summary", has_text="Repeat").click()
    desk.get_by_label("Repeat").select_option("weekly")
    expect(desk.locator("#preview")).to_contain_text("Next dates")
    desk.locator("#gist").click()
    expect(desk.locator("#preview")).to_be_in_viewport()
    assert serious_faults(desk) == []
    assert desk.evaluate("document.documentElement.scrollWidth") <= 360
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator("#desk")).to_contain_text("19:00 (club time)")

    own = re.compile(r"^Sat, .*, 01:00$")
    visitor = visit("/tournaments/", timezone_id="Asia/Tokyo", **PHONE)
    expect(visitor.locator("time")).to_have_text([own, own])
    visitor.get_by_role("link", name="Friday night").first.tap()
    expect(visitor.locator("main")).to_contain_text("01:00 (Fri 19:00 club time)")

    plain = visit(f"{ADD}?preset=knockout", session, java_script_enabled=False, **PHONE)
    plain.get_by_label("Format").select_option("swiss")
    plain.locator("#id_round_count").fill("2")
    plain.get_by_text("Estimated length and prizes").click()
    plain.get_by_role("button", name="Update the estimate").click()
    expect(plain.locator("#preview")).to_contain_text("2 rounds")
