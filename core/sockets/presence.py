"""Who has a socket open on each topic.

This is kept in the cache, since the next heartbeat rebuilds it if it is lost. Each web process
writes keys of its own, so none can overwrite another's.
"""

import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from django.conf import settings
from django.core.cache import cache

from core.optional_cache import attempt

ANONYMOUS = 0
"""Stands in for the player id of a visitor."""
REQUEST_TIMEOUT = 30
"""For how many seconds an API request counts as an open socket."""

_PROCESS = uuid.uuid4().hex
_PROCESSES_KEY = "presence:processes"


def report(sockets: Mapping[str, Counter[int]]) -> None:
    """Record how many sockets each person has on each of these topics in this process."""
    attempt(lambda: _report(sockets))


def _report(sockets: Mapping[str, Counter[int]]) -> None:
    lifetime = settings.HEARTBEAT_SECONDS * 3
    keys: dict[str, object] = {_key(_PROCESS, topic): each for topic, each in sockets.items()}
    cache.set_many(keys | {_key(_PROCESS, ""): True}, lifetime)
    known = cache.get(_PROCESSES_KEY, [])
    if _PROCESS not in known:
        alive = [process for process in known if cache.get(_key(process, ""))]
        cache.set(_PROCESSES_KEY, [*alive, _PROCESS], None)


def sockets_on_each(topics: Collection[str]) -> dict[str, Counter[int]]:
    """For each topic, how many sockets each person has on it across all processes."""
    sockets: dict[str, Counter[int]] = {topic: Counter() for topic in topics}
    processes = attempt(lambda: cache.get(_PROCESSES_KEY)) or []
    keys = {_key(each, topic): topic for each in processes for topic in topics}
    for key, counted in (attempt(lambda: cache.get_many(keys)) or {}).items():
        sockets[keys[key]] += counted
    return sockets


def sockets_on(topic: str) -> Counter[int]:
    return sockets_on_each([topic])[topic]


def record_request(topic: str, person: int) -> None:
    """Count somebody as present who polls the API instead of opening a socket."""
    attempt(lambda: cache.set(_key(f"asked:{person}", topic), True, REQUEST_TIMEOUT))


def recent_requests(pairs: Iterable[tuple[str, int]]) -> set[tuple[str, int]]:
    """Return the (topic, person) pairs for which a request was recorded recently."""
    keys = {_key(f"asked:{person}", topic): (topic, person) for topic, person in pairs}
    return {keys[key] for key in attempt(lambda: cache.get_many(keys)) or ()}


def _key(process: str, topic: str) -> str:
    return f"presence:{process}:{topic}"
