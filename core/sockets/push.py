"""Tells sockets about a change once it is committed. No write waits for a push or needs it."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

from core.sockets.layer import LocalChannelLayer, Message

logger = logging.getLogger(__name__)

LAYER_TIMEOUT = 3.0
GROUP = "pushes"
"""Every web process is in it. To pass over a push costs less than to subscribe for each socket."""


def channel_layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None, "the settings always name a layer"
    return layer


def publish(topic: str, **content: Any) -> None:
    """Send `content` to the topic's sockets in every process, if and when this commits."""
    publish_later(topic, lambda: content)


def publish_later(topic: str, build: Callable[[], Message]) -> None:
    """Like `publish`, for content that is best built with no lock held."""
    transaction.on_commit(lambda: publish_now([{**build(), "topic": topic}]), robust=True)


def publish_now(pushes: list[Message]) -> None:
    """For what has been committed already: each has its `topic`, and all travel together."""
    layer, message = channel_layer(), {"type": "push", "pushes": pushes}
    if isinstance(layer, LocalChannelLayer):
        layer.group_send_nowait(GROUP, message)
    else:
        asyncio.run_coroutine_threadsafe(_send(layer, message), _loop(os.getpid()))


async def _send(layer: BaseChannelLayer, message: Message) -> None:
    try:
        await asyncio.wait_for(layer.group_send(GROUP, message), LAYER_TIMEOUT)
    except Exception as error:
        logger.warning("A push was lost; heartbeats will make up for it: %r", error)


@cache
def _loop(_pid: int) -> asyncio.AbstractEventLoop:
    """One loop keeps one Redis connection. It is per process because workers fork."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop
