"""What the organizer does reaches the players' phones, and open pages keep up with it."""

from playwright.sync_api import expect

from tests.scenes import control_scenes, evening_scenes, event_scenes
from tests.support.browsing import PHONE


def test_announcements_and_added_time_reach_whoever_closed_the_last(server, visit):
    cup = server.stage(control_scenes.first_round, names=["Anna", "Борис"])
    anna = visit(cup["table"], cup["sessions"]["Anna"], **PHONE)
    room = f"/admin/tournaments/tournament/{cup['pk']}/control/"
    desk = visit(room, cup["sessions"]["Ольга"], **PHONE)
    banner = anna.locator("#announcement")

    def confirm(button, label, value):
        desk.get_by_role("link", name=button).first.click()
        desk.get_by_label(label).fill(value)
        desk.get_by_role("button", name="Confirm").click()

    def read_and_close(words):
        expect(banner).to_be_visible()
        expect(banner.locator("span")).to_have_text(words)
        banner.get_by_role("button").click()
        expect(banner).to_be_hidden()

    for _ in range(2):
        confirm("Announce", "Announcement", "Tea is ready")
        read_and_close("Tea is ready")
    for minutes in ("5", "2"):
        confirm("Add time", "Minutes", minutes)
        read_and_close(f"Time added: {minutes} min.")
    anna.reload()
    expect(anna.get_by_text("Борис").first).to_be_visible()
    expect(banner).to_be_hidden()

    server.stage(evening_scenes.end_the_round)
    confirm("Announce", "Announcement", "Two more hands each")
    desk.get_by_role("button", name="End the break now").click()
    anna.wait_for_url(lambda url: cup["table"] not in url)
    read_and_close("Two more hands each")


def test_a_bracket_on_a_phone_follows_the_event_to_its_final(server, visit):
    cup = server.stage(event_scenes.knockout, names=["Anna", "Борис"], bots=14)
    page = visit(cup["path"], **PHONE)
    tab = page.locator("#upper .tabs [aria-current]")
    expect(tab).to_have_text("Quarter-finals")
    for stage in ("Semi-finals", "Final"):
        server.stage(control_scenes.decide_the_next_round)
        expect(tab).to_have_text(stage)
    server.stage(control_scenes.decide_the_next_round)
    expect(page.locator("#heading")).to_contain_text("Finished")
    expect(tab).to_have_text("Final")


def test_the_warning_at_a_casual_table_goes_when_the_start_is_postponed(server, visit):
    table = server.stage(control_scenes.waiting_at_a_casual_table, name="Anna")
    warning = visit(table["path"], table["sessions"]["Anna"], **PHONE).locator(".heads-up")
    expect(warning).to_be_visible()
    server.stage(control_scenes.postpone, minutes=30)
    expect(warning).to_be_hidden()
