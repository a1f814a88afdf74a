"""One page for the whole evening: the next table needs no page load."""

import asyncio
import json
import re
import threading
from types import SimpleNamespace

from playwright.sync_api import expect

from benchmarks.load.line import Line
from benchmarks.load.tournament import Field
from tests.scenes import evening_scenes, event_scenes
from tests.support.browsing import PHONE, serious_faults
from tests.support.server import eventually

WATCH = """
window.watched = { audio: [], sockets: [], timers: new Set(), listeners: new Set() };
for (const [name, list] of [["AudioContext", watched.audio], ["WebSocket", watched.sockets]]) {
  window[name] = class extends window[name] {
    constructor(...given) { super(...given); list.push(this); }
  };
}
const [set, clear] = [setInterval, clearInterval];
window.setInterval = (...given) => { const id = set(...given); watched.timers.add(id); return id; };
window.clearInterval = (id) => { watched.timers.delete(id); clear(id); };
for (const target of [window, document, visualViewport]) {
  const add = target.addEventListener.bind(target);
  target.addEventListener = (type, listener, options) => {
    const each = { type };
    if (new Error().stack.includes("/bundles/")) watched.listeners.add(each);
    options?.signal?.addEventListener("abort", () => watched.listeners.delete(each));
    add(type, listener, options);
  };
}
"""
OPEN_SOCKETS = """watched.sockets.filter((each) => each.readyState < 2)
  .map((each) => new URL(each.url).pathname)"""
LEFT_RUNNING = "[watched.timers.size, [...watched.listeners].map((each) => each.type).sort()]"


def watching(visit, path, session):
    page = visit("/healthz", session, **PHONE)
    page.add_init_script(WATCH)
    page.goto(path)
    page.wait_for_function("() => document.getElementById('table-styles')?.sheet")
    page.evaluate("window.isSamePage = true")
    return page


def path_of(page):
    return page.evaluate("location.pathname")


def at_a_table(page, round_number):
    expect(page.locator("h1")).to_contain_text(f"Round {round_number}, table 1")
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    return path_of(page)


def test_an_evening_is_one_page_and_one_step_of_history(server, visit):
    cup = server.stage(evening_scenes.entered, names=["Anna"], bots=3)
    page = watching(visit, cup["event"], cup["sessions"]["Anna"])
    page.locator("h2:visible").first.tap()
    steps = page.evaluate("history.length")

    server.stage(evening_scenes.begin)
    first = at_a_table(page, 1)
    assert page.evaluate(OPEN_SOCKETS) == ["/ws/me/", f"/ws{first}page/"]
    expect(page).to_have_title(re.compile(r"Table 1 · "))
    expect(page.locator("main")).to_be_focused()
    expect(page.locator("main")).to_have_accessible_name(re.compile("Round 1, table 1"))
    expect(page.locator("#seat-banner")).to_be_hidden()
    running = page.evaluate(LEFT_RUNNING)
    page.locator("#chat-button").tap()
    page.locator("#chat input").fill("Good luck")
    page.locator("#chat input").press("Enter")
    expect(page.locator(".chat-log")).to_contain_text("Good luck")
    page.locator(".chat-close").tap()

    server.stage(evening_scenes.end_the_round)
    expect(page.locator("#what-next")).to_contain_text(re.compile(r"Break.*\d:\d\d", re.DOTALL))
    expect(page.locator("#event-standings tbody tr")).to_have_count(4)
    expect(page.locator("#event-standings .mine")).to_contain_text("Anna")
    assert serious_faults(page) == []

    server.stage(event_scenes.next_round)
    second = at_a_table(page, 2)
    assert page.evaluate(OPEN_SOCKETS) == ["/ws/me/", f"/ws{second}page/"]
    expect(page.locator("#places")).to_be_hidden()
    expect(page.locator(".chat-log .chat-line")).to_have_count(0)
    page.wait_for_function("(most) => watched.timers.size <= most", arg=running[0] + 1)
    assert page.evaluate(LEFT_RUNNING)[1] == running[1]
    assert page.evaluate("watched.audio.map((each) => each.state)") == ["running"]
    assert page.evaluate("[window.isSamePage, history.length]") == [True, steps + 1]

    page.reload()
    assert at_a_table(page, 2) == second
    page.go_back()
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.locator("#seat-banner a")).to_have_attribute("href", second)
    page.wait_for_function("() => watched.sockets[0].readyState === 1")
    page.wait_for_timeout(300)  # for a summons to arrive, and be left alone
    assert path_of(page) == cup["event"]
    page.go_forward()
    assert at_a_table(page, 2) == second


def test_a_phone_that_was_offline_or_dropped_its_page_finds_its_next_table(server, visit):
    cup = server.stage(evening_scenes.seated, names=["Anna"], bots=3, round_count=3)
    page = watching(visit, "/", cup["sessions"]["Anna"])
    page.locator("#seat-banner a").tap()
    at_a_table(page, 1)

    def change_round():
        server.stage(evening_scenes.end_the_round)
        server.stage(event_scenes.next_round)

    page.context.set_offline(True)
    expect(page.locator("#line")).to_contain_text("Connection lost")
    change_round()
    page.context.set_offline(False)
    second = at_a_table(page, 2)
    assert page.evaluate(OPEN_SOCKETS) == ["/ws/me/", f"/ws{second}page/"]
    assert page.evaluate("window.isSamePage")

    page.goto("/healthz")
    change_round()
    page.goto(second)
    at_a_table(page, 3)


def plain(actions):
    """In order, and once each. A `sync` depends on how a heartbeat happens to fall."""
    named = (re.sub(r"/tables/\w+/", "/tables/CODE/", each) for each in actions)
    return [each for each in dict.fromkeys(named) if each != "send sync"]


def test_the_benchmarks_browser_changes_round_as_chromium_does(server, visit, monkeypatch):
    cup = server.stage(evening_scenes.seated, names=["Anna", "Boris"], bots=2)
    real, played = [], []

    def spy(name, describe):
        method = getattr(Line, name)

        def noting(line, *given):
            played.append(describe(*given))
            return method(line, *given)

        monkeypatch.setattr(Line, name, noting)

    spy("open", lambda _port, path, _session: f"open /ws{path}")
    spy("say", lambda message: f"send {message['type']}")
    spy("close", lambda: "close")

    async def play_two_rounds():
        club = SimpleNamespace(ports=[server.port], port_for=lambda _path: server.port)
        field = Field(club, [cup["sessions"]["Boris"]], in_browsers=True)
        await field.connect()
        await field.seated()
        await field.seated()

    def follow(socket):
        real.append(f"open {socket.url[socket.url.index('/ws/') :]}")
        socket.on("framesent", lambda text: real.append(f"send {json.loads(text)['type']}"))
        socket.on("close", lambda _socket: real.append("close"))

    page = visit("/healthz", cup["sessions"]["Anna"], locale="ru-RU")
    page.on("websocket", follow)
    page.goto(cup["path"])
    benchmark = threading.Thread(target=asyncio.run, args=[play_two_rounds()], daemon=True)
    benchmark.start()
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    assert sorted(plain(real)) == sorted(plain(played))

    answers, tools = [], page.context.new_cdp_session(page)
    tools.on("Network.responseReceived", lambda event: answers.append(event["response"]))
    tools.send("Network.enable")
    real.clear()
    played.clear()
    server.stage(evening_scenes.end_the_round)
    expect(page.locator("#event-standings")).to_be_visible()
    server.stage(event_scenes.next_round)
    expect(page.locator("h1")).to_contain_text("Тур 2")
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    eventually(lambda: not benchmark.is_alive())
    # The browser looks for the icon at each new address, and finds it in its cache.
    assert [each["url"] for each in answers if not each["fromDiskCache"]] == []
    opening = "open /ws/tables/CODE/page/?language=ru"
    expected = {"send refresh", "close", opening, "send contribute"}
    assert set(plain(real)) == set(plain(played)) == expected
    assert [sum("open" in each for each in actions) for actions in (real, played)] == [1, 1]
