"""The site around the table."""

from pprint import pformat

import pytest
from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import DESKTOP, PHONE, serious_faults
from tests.support.server import eventually
from tests.support.traffic import Traffic

FOR_EVERYBODY = ["/", "/rules/", "/tournaments/", "/accounts/login/", "/accounts/signup/"]
FOR_EVERYBODY += ["/accounts/password/reset/", "/accounts/inactive/", "/nowhere/", "/setup/spent/"]
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FOR_MEMBERS = ["/", "/statement/", "/tables/new/", "/accounts/password/change/"]
FOR_ORGANIZERS = [
    "/admin/",
    "/admin/tournaments/tournament/",
    "/admin/tournaments/tournament/add/",
    "/admin/tournaments/tournament/2/change/",
    "/admin/tournaments/tournament/2/cancel/",
    "/admin/accounts/member/",
    "/admin/accounts/member/2/change/",
    "/admin/accounts/club/",
    "/admin/banks/transfer/",
]


@pytest.mark.parametrize(("locale", "scheme"), [("ru-RU", "light"), ("en-GB", "dark")])
def test_every_page_fits_a_phone_and_has_no_serious_accessibility_fault(
    server, visit, locale, scheme
):
    club = server.stage(club_scenes.busy_club)
    found = {}
    for name, paths in (
        (None, FOR_EVERYBODY),
        ("Анна", FOR_MEMBERS + club["pages"]),
        ("Ольга", FOR_ORGANIZERS),
    ):
        page = visit(
            "/rules/", club["sessions"].get(name), locale=locale, color_scheme=scheme, **PHONE
        )
        for path in paths:
            page.goto(path)
            faults = serious_faults(page)
            if page.evaluate("document.documentElement.scrollWidth") > 360:
                faults.append("wider than the phone")
            if faults:
                found[name, path] = faults
    assert not found, pformat(found)


def test_the_lobby_shows_arrivals_and_new_tables_with_no_reload(server, visit):
    lobby = visit("/", **DESKTOP)
    anna = visit("/tables/new/", server.stage(club_scenes.sessions, names=["Anna"])["Anna"])
    expect(lobby.locator("#here")).to_contain_text("Anna")
    anna.get_by_role("button", name="Open it and sit down").click()
    expect(lobby.locator("#tables")).to_contain_text("1 of 4 seats")
    anna.close()
    expect(lobby.locator("#here")).not_to_contain_text("Anna")


def test_signing_out_in_another_tab_takes_the_cards_off_the_screen(server, visit):
    table = server.stage(club_scenes.table, names=["Anna", "Борис"])
    playing, sockets, leavings = visit("/healthz", table["sessions"]["Anna"]), [], []
    playing.on("websocket", lambda socket: sockets.append(socket))
    playing.goto(table["path"])
    expect(playing.locator("#hand [data-card]")).to_have_count(5)
    # Held back, as by a slow server, until each of the page's sockets has had its turn to leave.
    playing.route("**/accounts/login/?next=*", lambda route: leavings.append(route))
    other_tab = playing.context.new_page()
    other_tab.goto("/")
    other_tab.locator(".menu summary").click()
    other_tab.get_by_role("button", name="Sign out").click()

    def has_heard():
        other_tab.wait_for_timeout(1)  # which lets Playwright deliver events
        return leavings and all(socket.is_closed() for socket in sockets)

    eventually(has_heard, "every socket to close")
    other_tab.wait_for_timeout(2000)
    assert len(sockets) > 1
    assert len(leavings) == 1
    leavings[0].continue_()
    expect(playing.locator("main")).to_contain_text("You have been signed out")


def test_a_cold_table_page_takes_six_requests_and_under_80_kb(server, visit):
    table = server.stage(club_scenes.table, names=["Анна"], bots=3)
    # In a tab of its own, where no request of the page before can be counted.
    phone = visit("/healthz", table["sessions"]["Анна"], locale="ru-RU").context
    page, responses = phone.new_page(), []
    page.on("response", lambda response: responses.append(response))
    traffic, sockets = Traffic(page), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(table["path"])
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    page.wait_for_load_state("networkidle")
    assert {response.headers["content-encoding"] for response in responses} == {"gzip"}
    assert len(traffic.paths) <= 6, traffic.paths
    assert 30_000 < traffic.bytes < 80_000
    # Sockets open one at a time, so any that went first would keep the cards waiting.
    assert table["path"] in sockets[0]


def test_a_tournament_takes_a_player_from_a_casual_table_and_says_so(server, visit):
    table = server.stage(club_scenes.casual_table, seated=["Anna", "Борис"], standing=["Clara"])
    server.stage(club_scenes.tournament, names=["Anna", "Clara"], starts_in=120)
    anna = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    expect(anna.locator(".heads-up:visible")).to_contain_text("will call you from this table")
    server.stage(club_scenes.tournament, names=["Anna", "Clara"], starts_in=0)
    expect(anna.locator(".heads-up:visible")).to_contain_text("Your tournament is on")
    assert table["path"] not in anna.url


def test_a_browser_that_blocks_storage_is_still_called_to_its_table(server, visit):
    table = server.stage(club_scenes.casual_table, seated=["Борис"], standing=["Anna", "Clara"])
    anna = visit("/healthz", table["sessions"]["Anna"], **PHONE)
    anna.add_init_script(BLOCK_STORAGE)
    anna.goto("/")
    server.stage(club_scenes.tournament, names=["Anna", "Clara"], starts_in=0)
    expect(anna.locator("#board .seat")).to_have_count(2)
