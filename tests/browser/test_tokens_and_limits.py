from contextlib import ExitStack

from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import PHONE, serious_faults
from tests.support.club import PASSWORD
from tests.support.sockets import hear, open_socket

# Lets the test count a page's sockets, and misuse them as a faulty script might.
KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};
"""


def test_a_member_makes_a_token_and_the_page_keeps_calm_at_the_limits(server, visit):
    page = visit("/rules/", server.stage(club_scenes.sessions, names=["Anna"])["Anna"], **PHONE)
    page.locator(".menu summary").tap()
    page.get_by_role("link", name="Settings").tap()
    page.get_by_text("Your data and programs").tap()
    page.get_by_role("link", name="API tokens").tap()
    page.get_by_label("What it is for").fill("My bot")
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Make a token").tap()
    secret = page.locator("#secret").inner_text()
    page.wait_for_load_state()
    page.get_by_role("button", name="Copy").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    expect(page.get_by_role("link", name="the API")).to_have_attribute("target", "_blank")
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.add_init_script(KEEP_SOCKETS)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.reload()
    expect(page.locator(".tokens li")).to_have_count(1)
    assert secret not in page.content()

    notice = page.locator(".socket-notice")
    with page.expect_websocket() as opened:
        page.reload()
    opened.value.wait_for_event("framereceived")
    with ExitStack() as stack:
        for _ in range(32):
            hear(stack.enter_context(open_socket(server, "/me/", token=secret)), "seat")
        expect(notice).to_contain_text("too many tabs")
    page.get_by_role("button", name="Reconnect").tap()
    expect(notice).to_have_count(0)

    page.evaluate("""for (let n = 0; n < 1000; n++) sockets.at(-1).send('{"type":"sync"}')""")
    expect(notice).to_contain_text("sent too much")
    page.clock.run_for(4900)
    assert page.evaluate("sockets.length") == 2
    # In steps, or the new socket's wait for a first word could pass before it has really opened.
    for _ in range(16):
        if page.evaluate("sockets.length") == 2:
            page.clock.run_for(1000)
    assert page.evaluate("sockets.length") == 3
    expect(notice).to_have_count(0)
