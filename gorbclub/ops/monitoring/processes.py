"""Every process's counts, gathered through Redis, so that one scrape shows the whole club.

The library's own multi-process mode shares a directory, which several machines cannot.
"""

import json
import os
import socket
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any, cast

from django.conf import settings
from prometheus_client import Metric
from redis import Redis, RedisError

from core.metrics import REGISTRY

REPORT_SECONDS = 5
FORGOTTEN_AFTER = 30
_NAMES = "gorbclub:metrics"

_role = "web"
_reporting_pid: int | None = None

_reading = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child born mid-reading would find a counter locked for ever
    os.register_at_fork(
        before=_reading.acquire, after_in_parent=_reading.release, after_in_child=_reading.release
    )


def start_reporting(role: str | None = None) -> None:
    """Call it again in a forked child, which has none of its parent's threads."""
    global _role, _reporting_pid
    _role = role or _role
    if settings.METRICS_TOKEN and settings.REDIS_URL and _reporting_pid != os.getpid():
        _reporting_pid = os.getpid()
        threading.Thread(target=_keep_reporting, name="metrics", daemon=True).start()


def collect() -> list[Metric]:
    """Each sample is labelled with its process, so that a restart reads as one."""
    reports = {_name(): _counts()}
    if settings.REDIS_URL:
        with suppress(RedisError):  # then only this process can be seen
            # Ours is stored first, or the next scrape, through another, could show it going back.
            _report()
            reports |= _stored()
    families: dict[str, Metric] = {}
    for process, report in sorted(reports.items()):
        for name, about, kind, samples in report:
            family = families.setdefault(name, Metric(name, about, kind))
            for sample, labels, value in samples:
                family.add_sample(sample, labels | {"process": process}, value)
    return list(families.values())


def _name() -> str:
    return f"{_role}@{socket.gethostname()}:{os.getpid()}"


def _counts() -> list[Any]:
    with _reading:
        families = list(REGISTRY.collect())
    return [
        (
            family.name,
            family.documentation,
            family.type,
            [each[:3] for each in family.samples if not each.name.endswith("_created")],
        )
        for family in families
    ]


def _keep_reporting() -> None:
    while True:
        with suppress(RedisError):
            _report()
        time.sleep(REPORT_SECONDS)


def _report() -> None:
    redis, in_order = _line(os.getpid())
    with in_order, redis.pipeline() as both:
        both.set(f"{_NAMES}:{_name()}", json.dumps(_counts()), ex=FORGOTTEN_AFTER)
        both.sadd(_NAMES, _name())
        both.execute()


def _stored() -> dict[str, list[Any]]:
    redis, _ = _line(os.getpid())
    names = list(cast(set[str], redis.smembers(_NAMES)))
    texts = cast(list[str | None], redis.mget([f"{_NAMES}:{name}" for name in names]))
    found = {name: json.loads(text) for name, text in zip(names, texts, strict=True) if text}
    if gone := set(names) - set(found):
        redis.srem(_NAMES, *gone)
    return found


@cache
def _line(_pid: int) -> tuple[Redis, threading.Lock]:
    """Per process, because workers fork."""
    patience: dict[str, Any] = {"socket_timeout": 2, "socket_connect_timeout": 2}
    return Redis.from_url(settings.REDIS_URL, decode_responses=True, **patience), threading.Lock()
