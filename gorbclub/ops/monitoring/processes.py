"""Gathers every process's counters through Redis, so that one scrape shows the whole club.

prometheus_client's own multi-process mode needs a shared directory, which several machines lack.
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
REPORT_TIMEOUT = 30
_REDIS_KEY = "gorbclub:metrics"

_role = "web"
_reporting_pid: int | None = None

_reading = threading.Lock()
# A child that was forked in the middle of a reading would find a counter locked for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_reading.acquire, after_in_parent=_reading.release, after_in_child=_reading.release
    )


def start_reporting(role: str | None = None) -> None:
    """Report to Redis from a thread. A forked child inherits no threads, and must call it again."""
    global _role, _reporting_pid
    _role = role or _role
    if settings.METRICS_TOKEN and settings.REDIS_URL and _reporting_pid != os.getpid():
        _reporting_pid = os.getpid()
        threading.Thread(target=_keep_reporting, name="metrics", daemon=True).start()


def collect() -> list[Metric]:
    """Return all processes' samples, each labelled with its process so that restarts show."""
    reports = {_name(): _counts()}
    if settings.REDIS_URL:
        with suppress(RedisError):  # then only this process can be seen
            # Report first, or a later scrape through another process could show our counters going
            # down.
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
    redis, in_order = _client(os.getpid())
    with in_order, redis.pipeline() as both:
        both.set(f"{_REDIS_KEY}:{_name()}", json.dumps(_counts()), ex=REPORT_TIMEOUT)
        both.sadd(_REDIS_KEY, _name())
        both.execute()


def _stored() -> dict[str, list[Any]]:
    redis, _ = _client(os.getpid())
    names = list(cast(set[str], redis.smembers(_REDIS_KEY)))
    texts = cast(list[str | None], redis.mget([f"{_REDIS_KEY}:{name}" for name in names]))
    found = {name: json.loads(text) for name, text in zip(names, texts, strict=True) if text}
    if gone := set(names) - set(found):
        redis.srem(_REDIS_KEY, *gone)
    return found


@cache
def _client(_pid: int) -> tuple[Redis, threading.Lock]:
    """Return this process's Redis client and its lock. The pid is the key, since workers fork."""
    timeouts: dict[str, Any] = {"socket_timeout": 2, "socket_connect_timeout": 2}
    return Redis.from_url(settings.REDIS_URL, decode_responses=True, **timeouts), threading.Lock()
