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
"""The one group, which every web process joins.

To ignore a push that no local socket wants costs less than to subscribe for each socket.
"""


def channel_layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None, "the settings always name a layer"
    return layer


def publish(topic: str, **content: Any) -> None:
    """Send `content` to the topic's sockets in every process, once the transaction commits."""
    publish_later(topic, lambda: content)


def publish_later(topic: str, build: Callable[[], Message]) -> None:
    """Like `publish`, but builds the content after the commit, when no lock is held."""
    transaction.on_commit(lambda: publish_now([{**build(), "topic": topic}]), robust=True)


def publish_now(pushes: list[Message]) -> None:
    """Send pushes about committed changes as one message. Each must have a `topic` key."""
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
    """A background event loop, which keeps one Redis connection.

    It is cached by process id, because Celery's workers fork and the thread does not survive that.
    """
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop
