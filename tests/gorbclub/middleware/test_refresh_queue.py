import asyncio
from types import SimpleNamespace

import pytest

from gorbclub.middleware import refresh_queue
from gorbclub.middleware.refresh_queue import MOST_WAITING, SAVED_SECONDS, SHARE, RefreshQueue

PAGE_SECONDS = 0.03


class Site:
    """Behind the queue, on a clock that only its pages and the queue's rests move."""

    def __init__(self):
        self.now, self.rested, self.served = 0.0, 0.0, []
        self.is_open = asyncio.Event()
        self.is_open.set()

    async def __call__(self, scope, receive, send):
        self.served.append(scope["path"])
        await self.is_open.wait()
        self.now += PAGE_SECONDS
        if scope["path"] == "/broken/":
            raise RuntimeError
        await send({"status": 200, "headers": []})

    async def rest(self, seconds):
        self.now, self.rested = self.now + seconds, self.rested + seconds

    def ask(self, path="/", method="GET", headers=((b"x-live-refresh", b"1"),)):
        async def answer():
            sent = asyncio.Queue()
            await self.queue({"method": method, "path": path, "headers": headers}, None, sent.put)
            start = sent.get_nowait()
            return start["status"], dict(start["headers"]).get(b"retry-after")

        return asyncio.create_task(answer())

    def crowd(self, size):
        return asyncio.gather(*(self.ask() for _ in range(size)))


@pytest.fixture
def site(monkeypatch):
    site = Site()
    monkeypatch.setattr(refresh_queue, "time", SimpleNamespace(monotonic=lambda: site.now))
    resting = SimpleNamespace(**vars(asyncio) | {"sleep": site.rest})
    monkeypatch.setattr(refresh_queue, "asyncio", resting)
    monkeypatch.setattr(refresh_queue, "LONGEST_TURN", 600)
    monkeypatch.setattr(refresh_queue, "LONGEST_WAIT", 600)
    site.queue = RefreshQueue(site)
    return site


async def test_sixty_phones_follow_two_changes_running_with_no_rest(site):
    for _ in range(2):
        assert await site.crowd(60) == [(200, None)] * 60
    assert site.rested == 0


async def test_refreshes_without_end_get_only_their_share(site):
    for _ in range(20):
        await site.crowd(60)
    assert site.now - site.rested == pytest.approx(SAVED_SECONDS + SHARE * site.now, rel=0.01)


async def test_a_crowd_is_told_to_come_back_later_and_not_all_at_once(site):
    answers = await site.crowd(2000)
    served = 1 + MOST_WAITING
    assert [status for status, _ in answers] == [200] * served + [429] * (2000 - served)
    assert {int(wait) for _, wait in answers[served:]} == set(range(2, 31))
    assert site.now - site.rested == pytest.approx(SHARE * site.now, rel=0.02)
    assert await site.ask() == (200, None)


async def test_one_that_has_waited_long_is_told_to_come_back_later(site, monkeypatch):
    monkeypatch.setattr(refresh_queue, "LONGEST_WAIT", 0)
    site.is_open.clear()
    first = site.ask()
    assert await site.ask() == (429, b"2")
    site.is_open.set()
    assert await first == await site.ask() == (200, None)


async def test_visits_forms_the_wall_and_organizers_do_not_wait_behind_a_crowd(site):
    site.is_open.clear()
    crowd = site.crowd(MOST_WAITING)
    others = asyncio.gather(
        site.ask("/visit/", headers=()),
        site.ask("/form/", "POST"),
        site.ask("/tournaments/1/projector/"),
        site.ask("/admin/control/"),
    )
    for _ in range(5):
        await asyncio.sleep(0)
    served = ["/", "/admin/control/", "/form/", "/tournaments/1/projector/", "/visit/"]
    assert sorted(site.served) == served
    site.is_open.set()
    assert {*await crowd, *await others} == {(200, None)}


async def test_a_refresh_that_fails_or_is_abandoned_gives_up_its_place(site):
    asked = [site.ask("/broken/") for _ in range(MOST_WAITING)]
    await asyncio.sleep(0)
    for each in asked[::2]:
        each.cancel()
    await asyncio.wait(asked)
    assert all(each.cancelled() or each.exception() for each in asked)
    assert await site.crowd(MOST_WAITING) == [(200, None)] * MOST_WAITING
