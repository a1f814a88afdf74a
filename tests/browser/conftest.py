import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import fixed_deals
from tests.support.browsing import HOST

expect.set_options(timeout=30_000)


# Per module: while Playwright runs, its event loop keeps Django's ORM out of this thread.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium on PATH")
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def idle_server(idle_server):
    """Here the server deals on at the scenes' tables, and the tests depend on those cards."""
    idle_server.env |= fixed_deals.SERVER_ENV
    return idle_server


@pytest.fixture
def visit(browser, server):
    """Open a path on a device of its own.

    No page may throw, call on another host or break the content policy.
    """
    address, devices, faults = f"http://{HOST}:{server.port}", [], []

    def check_host(request):
        if not request.url.startswith((address, "data:", "blob:")):
            faults.append(f"a request left the club: {request.url}")

    def check_policy(message):
        if re.search("Content.Security.Policy", message.text):
            faults.append(f"{message.text} {message.location}")

    def visit(path, session=None, **device):
        context = browser.new_context(base_url=address, **{"locale": "en-GB"} | device)
        devices.append(context)
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        context.on("weberror", lambda thrown: faults.append(f"{thrown.error} {thrown.error.stack}"))
        context.on("request", check_host)
        context.on("console", check_policy)
        page = context.new_page()
        page.goto(path)
        return page

    yield visit
    for context in devices:
        context.close()
    assert faults == []
