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

from realtime.layer import LocalChannelLayer, Message

logger = logging.getLogger(__name__)

LAYER_TIMEOUT = 3.0


def channel_layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None, "the settings always name a layer"
    return layer


def publish(topic: str, **content: Any) -> None:
    """Send `content` to the topic's sockets in every process, if and when this commits."""
    publish_later(topic, lambda: content)


def publish_later(topic: str, build: Callable[[], Message]) -> None:
    """Like `publish`, for content that is best built with no lock held."""
    transaction.on_commit(lambda: publish_now(topic, build()), robust=True)


def publish_now(topic: str, content: Message) -> None:
    """For what has been committed already."""
    layer, message = channel_layer(), {**content, "type": "push", "topic": topic}
    if isinstance(layer, LocalChannelLayer):
        layer.group_send_nowait(topic, message)
    else:
        asyncio.run_coroutine_threadsafe(_send(layer, topic, message), _loop(os.getpid()))


async def _send(layer: BaseChannelLayer, topic: str, message: Message) -> None:
    try:
        await asyncio.wait_for(layer.group_send(topic, message), LAYER_TIMEOUT)
    except Exception as error:
        logger.warning("A push to %s was lost; heartbeats will make up for it: %r", topic, error)


@cache
def _loop(_pid: int) -> asyncio.AbstractEventLoop:
    """One loop keeps one Redis connection. It is per process because workers fork."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop
