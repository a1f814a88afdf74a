"""Two-step sign-in on a phone, and the content policy at work."""

from playwright.sync_api import expect

from tests.scenes import club_scenes
from tests.support.browsing import HOST, PHONE, serious_faults
from tests.support.club import PASSWORD
from tests.support.second_factor import code_now


def test_a_member_turns_on_two_step_sign_in_and_comes_back_by_a_recovery_code(server, visit):
    def press(name):
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.locator("main").get_by_text(name, exact=True).last.click()

    page = visit("/", server.stage(club_scenes.sessions, names=["Anna"])["Anna"], **PHONE)
    page.locator(".menu summary").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Two-step sign-in").click()
    press("Turn it on")
    page.locator("[name=password]").fill(PASSWORD)
    press("Confirm")
    expect(page.locator(".secret-qr")).not_to_have_js_property("naturalWidth", 0)
    press("Copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    page.locator("[name=code]").fill(code_now(page.evaluate("getSelection().toString()")))
    press("Turn it on")
    recovery_code = page.locator(".recovery-codes code").first.inner_text()
    press("Done")
    expect(page.locator("main")).to_contain_text("It is on.")

    page = visit("/accounts/login/", **PHONE)
    page.locator("[name=login]").fill("Anna")
    page.locator("[name=password]").fill(PASSWORD)
    press("Sign in")
    page.locator("[name=code]").fill(recovery_code)
    press("Sign in")
    expect(page.locator(".menu summary")).to_have_text("Anna")


def test_a_script_that_got_into_a_page_would_not_run(server, browser):
    page = browser.new_page()
    page.goto(f"http://{HOST}:{server.port}/rules/")
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("document.body.innerHTML = '<img src=/x onerror=\"window.ran = true\">'")
    assert page.evaluate("window.ran") is None
    page.close()
