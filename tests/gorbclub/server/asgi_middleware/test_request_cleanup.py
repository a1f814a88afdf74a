import asyncio

import pytest

from gorbclub.server.asgi_middleware.request_cleanup import (
    BufferResponsesMiddleware,
    ShieldRequestsMiddleware,
)


async def test_a_request_that_is_cancelled_again_and_again_still_cleans_up():
    may_end, cleaned_up = asyncio.Event(), []

    async def site(scope, receive, send):
        await may_end.wait()
        cleaned_up.append(scope)

    request = asyncio.create_task(ShieldRequestsMiddleware(site)("a page", None, None))
    for _ in range(3):
        await asyncio.sleep(0)
        request.cancel()
    await asyncio.sleep(0)
    may_end.set()
    with pytest.raises(asyncio.CancelledError):
        await request
    assert cleaned_up == ["a page"]


async def test_a_request_ends_before_its_slow_reader_has_the_answer_whole_and_in_order():
    pieces = [{"body": bytes([number])} for number in range(5)]
    has_ended, read = asyncio.Event(), []

    async def site(scope, receive, send):
        for piece in pieces:
            await send(piece)
        has_ended.set()

    async def read_slowly(piece):
        await has_ended.wait()
        read.append(piece)

    async with asyncio.timeout(10):
        await BufferResponsesMiddleware(site)({}, None, read_slowly)
    assert read == pieces
