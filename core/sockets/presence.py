"""Who has a socket open on what. It lives in the cache: if lost, the next heartbeat rebuilds it.

Each web process writes keys of its own, so none can overwrite another's.
"""

import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from django.conf import settings
from django.core.cache import cache

from core.optional_cache import attempt

ANONYMOUS = 0
REQUEST_TIMEOUT = 30
"""How long a request stands in for a socket."""

_PROCESS = uuid.uuid4().hex
_PROCESSES = "presence:processes"


def report(sockets: Mapping[str, Counter[int]]) -> None:
    """Say how many sockets each person has on each of these topics, in this process."""
    attempt(lambda: _report(sockets))


def _report(sockets: Mapping[str, Counter[int]]) -> None:
    lifetime = settings.HEARTBEAT_SECONDS * 3
    keys: dict[str, object] = {_key(_PROCESS, topic): each for topic, each in sockets.items()}
    cache.set_many(keys | {_key(_PROCESS, ""): True}, lifetime)
    known = cache.get(_PROCESSES, [])
    if _PROCESS not in known:
        alive = [process for process in known if cache.get(_key(process, ""))]
        cache.set(_PROCESSES, [*alive, _PROCESS], None)


def sockets_on_each(topics: Collection[str]) -> dict[str, Counter[int]]:
    """Sockets by person, for each topic, across all processes."""
    sockets: dict[str, Counter[int]] = {topic: Counter() for topic in topics}
    processes = attempt(lambda: cache.get(_PROCESSES)) or []
    keys = {_key(each, topic): topic for each in processes for topic in topics}
    for key, counted in (attempt(lambda: cache.get_many(keys)) or {}).items():
        sockets[keys[key]] += counted
    return sockets


def sockets_on(topic: str) -> Counter[int]:
    return sockets_on_each([topic])[topic]


def record_request(topic: str, person: int) -> None:
    """For somebody who follows a topic by asking, with no socket."""
    attempt(lambda: cache.set(_key(f"asked:{person}", topic), True, REQUEST_TIMEOUT))


def recent_requests(pairs: Iterable[tuple[str, int]]) -> set[tuple[str, int]]:
    """Those of these topics and people for which a request has been noted."""
    keys = {_key(f"asked:{person}", topic): (topic, person) for topic, person in pairs}
    return {keys[key] for key in attempt(lambda: cache.get_many(keys)) or ()}


def _key(process: str, topic: str) -> str:
    return f"presence:{process}:{topic}"
