import asyncio

from core.sockets.layer import LocalChannelLayer


async def test_messages_from_another_thread_all_arrive_in_order():
    layer = LocalChannelLayer()
    channel = await layer.new_channel()
    await layer.group_add("table", channel)
    await asyncio.to_thread(
        lambda: [layer.group_send_nowait("table", {"n": n}) for n in range(500)]
    )
    assert [(await layer.receive(channel))["n"] for _ in range(500)] == list(range(500))


async def test_a_channel_that_left_a_group_hears_no_more_of_it():
    layer = LocalChannelLayer()
    channel = await layer.new_channel()
    await layer.group_add("table", channel)
    await layer.group_discard("table", channel)
    await layer.group_send("table", {"to": "group"})
    await layer.send(channel, {"to": "channel"})
    assert await layer.receive(channel) == {"to": "channel"}
