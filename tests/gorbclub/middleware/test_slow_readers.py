import asyncio

from gorbclub.server.asgi_middleware.request_cleanup import BufferResponsesMiddleware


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
