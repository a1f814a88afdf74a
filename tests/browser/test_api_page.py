from playwright.sync_api import expect

from tests.scenes import socket_scenes
from tests.support.browsing import DESKTOP


def test_a_member_tries_a_write_on_the_api_page_under_the_content_policy(server, visit):
    session = server.stage(socket_scenes.table_with_tokens)["sessions"]["Anna"]
    page = visit("/api/docs/", session, **DESKTOP)
    page.get_by_text("Take the daily top-up").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"added": 0')
