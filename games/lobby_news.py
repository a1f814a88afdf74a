"""Tells open lobbies to look again. Heartbeats would too, a few seconds later."""

from realtime.messages import changed
from realtime.push import publish

TOPIC = "lobby"


def announce() -> None:
    publish(TOPIC, **changed(0))
