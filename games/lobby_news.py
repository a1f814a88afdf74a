"""Tells open lobbies to look again. Heartbeats would too, a few seconds later."""

from core.sockets.messages import changed
from core.sockets.push import publish

TOPIC = "lobby"


def announce() -> None:
    publish(TOPIC, **changed(0))
