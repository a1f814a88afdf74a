import asyncio

import pytest
from django.urls import reverse

from gorbclub.server.asgi_middleware import form_queue
from gorbclub.server.asgi_middleware.form_queue import FormQueueMiddleware

MOVE = "/api/v1/tables/abc/move/"


async def whole_body():
    return {"type": "http.request"}


async def for_ever(*message):
    await asyncio.Future()


async def test_forms_take_turns_in_order_and_pages_and_moves_never_wait_for_them():
    begun, may_end = [], asyncio.Event()

    async def site(scope, receive, send):
        await receive()
        begun.append(scope["path"])
        await may_end.wait()
        raise RuntimeError("a form that fails must give up its turn too")

    queue = FormQueueMiddleware(site)
    requests = [{"method": "POST", "path": str(n)} for n in range(6)]
    requests += [{"method": "GET", "path": "/"}, {"method": "POST", "path": MOVE}]
    answers = asyncio.gather(
        *(queue(each, whole_body, None) for each in requests), return_exceptions=True
    )
    for _ in range(5):
        await asyncio.sleep(0)
    assert sorted(begun) == ["/", MOVE, *"0123"]
    may_end.set()
    await answers
    assert begun[6:] == ["4", "5"]


@pytest.mark.parametrize("page", ["account_login", "account_signup", "account_set_password"])
async def test_the_door_does_not_wait_behind_sixty_passwords(monkeypatch, page):
    monkeypatch.setattr(form_queue, "TURN_TIMEOUT", 3600)
    begun, crowd, walk_in = [], reverse(page), reverse("admin:check_in_walk_in")

    async def site(scope, receive, send):
        await receive()
        begun.append(scope["path"])
        await for_ever()

    queue = FormQueueMiddleware(site)
    forms = [{"method": "POST", "path": path} for path in [*[crowd] * 60, walk_in]]
    tasks = [asyncio.create_task(queue(form, whole_body, None)) for form in forms]
    for _ in range(5):
        await asyncio.sleep(0)
    assert begun == [crowd, crowd, walk_in]
    assert all(task.cancel() for task in tasks)


async def test_forms_that_hang_do_not_keep_the_next_from_its_turn(monkeypatch):
    monkeypatch.setattr(form_queue, "TURN_TIMEOUT", 0)
    fifth_is_in, ended = asyncio.Event(), []

    async def site(scope, receive, send):
        await receive()
        if scope["path"] == "4":
            fifth_is_in.set()
        await fifth_is_in.wait()
        ended.append(scope["path"])

    queue = FormQueueMiddleware(site)
    async with asyncio.timeout(60):
        await asyncio.gather(
            *(queue({"method": "POST", "path": n}, whole_body, None) for n in "01234")
        )
    assert sorted(ended) == [*"01234"]


async def test_a_form_that_has_arrived_whole_never_hears_that_its_sender_has_left():
    sent = [{"type": "http.request", "more_body": True}, {"type": "http.request"}]
    messages = asyncio.Queue()
    for message in [*sent, {"type": "http.disconnect"}]:
        messages.put_nowait(message)

    async def site(scope, receive, send):
        assert [await receive(), await receive()] == sent
        listening = asyncio.create_task(receive())
        await asyncio.sleep(0)
        assert listening.cancel()

    await FormQueueMiddleware(site)({"method": "POST", "path": "/"}, messages.get, None)


@pytest.mark.parametrize("slow_receive", [for_ever, whole_body], ids=["sending", "reading"])
async def test_slow_clients_hold_no_turn(monkeypatch, slow_receive):
    monkeypatch.setattr(form_queue, "TURN_TIMEOUT", 3600)
    answers = asyncio.Queue()

    async def site(scope, receive, send):
        await receive()
        await send({"type": "http.response.start"})

    queue, form = FormQueueMiddleware(site), {"method": "POST", "path": "/"}
    slow = [asyncio.create_task(queue(form, slow_receive, for_ever)) for _ in range(10)]
    await asyncio.sleep(0)
    async with asyncio.timeout(10):
        await queue(form, whole_body, answers.put)
    assert answers.qsize() == 1
    assert all(task.cancel() for task in slow)
