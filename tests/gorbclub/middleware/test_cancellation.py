import asyncio

import pytest

from gorbclub.middleware.cancellation import ShieldRequests


async def test_a_request_that_is_cancelled_again_and_again_still_cleans_up():
    may_end, cleaned_up = asyncio.Event(), []

    async def site(scope, receive, send):
        await may_end.wait()
        cleaned_up.append(scope)

    request = asyncio.create_task(ShieldRequests(site)("a page", None, None))
    for _ in range(3):
        await asyncio.sleep(0)
        request.cancel()
    await asyncio.sleep(0)
    may_end.set()
    with pytest.raises(asyncio.CancelledError):
        await request
    assert cleaned_up == ["a page"]
