"""Two taps, Back and Reload, as a real browser sends them."""

import time

from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import PHONE
from tests.support.club import PASSWORD

INVITATIONS = "/admin/accounts/invitation/"


def test_forms_act_once(server, visit):
    # The second sending drops the first while its password is still being hashed.
    page = visit("/accounts/signup/", **PHONE)
    page.get_by_label("Name").fill("Vera")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("main form").evaluate(
        "(form) => { form.requestSubmit(); setTimeout(() => form.requestSubmit(), 60); }"
    )
    expect(page.get_by_text("Welcome to the club")).to_be_visible()

    for purpose in ("One", "Two"):
        page.goto("/accounts/tokens/")
        page.get_by_label("What it is for").fill(purpose)
        page.get_by_label("Your password").fill(PASSWORD)
        page.get_by_role("button", name="Make a token").click()
        expect(page.locator("#secret")).to_be_visible()
    page.reload()
    expect(page.locator(".tokens li")).to_have_count(2)

    page.get_by_label("What it is for").fill("Three")
    page.get_by_label("Your password").fill("a guess")
    page.get_by_role("button", name="Make a token").click()
    expect(page.get_by_text("not your password")).to_be_visible()
    page.wait_for_load_state()
    assert page.reload().request.method == "GET"

    # The second tap lands on the next page, which has another Revoke. The phone is slow: that page
    # gets its script late, and the tap later still. Touches carry the time at which they were made.
    revoke = page.get_by_role("button", name="Revoke").first
    revoke.scroll_into_view_if_needed()
    box, device, at = revoke.bounding_box(), page.context.new_cdp_session(page), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(timestamp):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": timestamp}
            device.send("Input.dispatchTouchEvent", touch)

    def late(route):
        page.wait_for_timeout(1000)
        route.continue_()

    page.route("**/bundles/site.js", late, times=1)
    with page.expect_navigation(wait_until="commit"):
        tap(at)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 200)))")
    page.evaluate("window.heard = 0; document.body.addEventListener('click', () => heard++)")
    tap(at + 0.22)
    page.touchscreen.tap(2, 2)
    page.wait_for_function("() => heard")
    expect(page.locator(".tokens li")).to_have_count(1)
    assert page.evaluate("heard") == 1
    expect(page.locator(".tokens li")).to_have_count(1)


def test_a_form_that_is_come_back_to_can_be_sent_again(server, visit):
    session = server.stage(club_scenes.sessions, names=["Olga"], role="organizer")["Olga"]
    page = visit(f"{INVITATIONS}add/", session, **PHONE)
    made = set()
    for _ in range(2):
        page.get_by_label("Who it is for").fill("Friends")
        page.get_by_label("Who it is for").press("Enter")
        page.wait_for_url("**/change/")
        made.add(page.url)
        page.go_back()
    assert len(made) == 2
