from playwright.sync_api import expect

from tests.scenes import watching_scenes
from tests.support.browsing import PHONE, serious_faults

NAMES = ["Anna", "Борис", "Clara", "Щ" * 24]


def test_a_visitor_watches_an_event_from_before_its_start_into_its_second_round(server, visit):
    event = server.stage(watching_scenes.event, names=NAMES, table_size=2)
    watch, page = visit("/watch/", **PHONE), visit(event["path"], **PHONE)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    expect(watch.get_by_role("link", name="Friday Cup")).to_be_visible()
    expect(watch.get_by_role("button", name="Play the bots meanwhile")).to_be_visible()
    assert serious_faults(watch) == []

    first_round = server.stage(watching_scenes.begin)
    expect(watch.locator("#billing")).to_have_text("Friday Cup Round 1, table 1")
    expect(watch.locator("#board .seat.to-move")).to_have_count(1)
    expect(watch.get_by_role("link", name="To this table")).to_have_attribute(
        "href", f"/tables/{first_round[0]}/"
    )
    watch.get_by_text("At stake").tap()
    expect(watch.locator("#stakes tbody tr")).to_have_count(2)
    assert serious_faults(watch) == []

    behind = visit(f"/tables/{first_round[0]}/", **PHONE)
    behind.get_by_role("link", name="Open cards").tap()
    expect(behind.locator("#news")).to_contain_text("as soon as it ends")
    expect(behind.locator("gorb-card[card]")).to_have_count(0)

    page.get_by_role("link", name="Table 2").scroll_into_view_if_needed()
    expect(page.locator(".mini-hand")).to_have_text(["Hand 1 of 2"] * 2)
    expect(page.locator(".mini-seats .to-move")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page) == []

    # The page replaces its list of tables, and the one still in play must never be seen blank.
    page.evaluate(
        """new MutationObserver(() => {
            window.wasBlank ||= Boolean(document.querySelector(".mini-hand:empty"));
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    server.stage(watching_scenes.finish, codes=first_round[:1])
    expect(page.locator(".mini-places li")).to_have_count(2)
    assert page.evaluate("window.wasBlank") is False
    expect(watch.locator("#billing")).to_contain_text("Round 1, table 2")
    expect(behind.locator(".open-cards gorb-card[card]")).to_have_count(10)
    expect(behind.get_by_role("button", name="Autoplay", pressed=True)).to_be_visible()
    assert serious_faults(behind) == []
    behind.get_by_role("button", name="To the result").tap()

    server.stage(watching_scenes.finish, codes=first_round[1:])
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(page.locator(".mini-seats .to-move")).to_have_count(2)
    assert len([url for url in sockets if "/tables/" in url]) == 1
    expect(behind.get_by_role("link", name="See the results")).to_be_visible()
