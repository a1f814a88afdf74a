"""`/healthz`, for a monitor or a load balancer."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import cache

from asgiref.sync import async_to_sync, sync_to_async
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from core.sockets.push import channel_layer
from gorbclub.ops import storage_checks
from gorbclub.ops.deadlines import sweep, watchdog

logger = logging.getLogger(__name__)

CHECK_TIMEOUT = 3.0


class HealthCheckMiddleware(MiddlewareMixin):
    """Answers before any middleware that needs the database, so that an outage gives a 503."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return async_to_sync(_report)() if request.path in ("/healthz", "/healthz/") else None


async def _report() -> JsonResponse:
    database = not watchdog.finds_database_down() and await _passes(
        sync_to_async(_database_is_usable)()
    )
    checks = {
        "database": database,
        "channel_layer": await _passes(_layer_echoes()),
        "sweep": database and await _passes(sync_to_async(sweep.is_alive)()),
    }
    report = {name: "ok" if passed else "down" for name, passed in checks.items()}
    return JsonResponse(report, status=200 if all(checks.values()) else 503)


async def _passes(check: Awaitable[bool]) -> bool:
    try:
        return await asyncio.wait_for(check, CHECK_TIMEOUT)
    except Exception:
        return False


def _database_is_usable() -> bool:
    if unknown := storage_checks.unknown_migrations():
        _log_unknown_migration_once(unknown[0])
    return not unknown


@cache
def _log_unknown_migration_once(migration: str) -> None:
    logger.error("A newer gorbclub has applied %s. Restart this process with that one.", migration)


async def _layer_echoes() -> bool:
    layer = channel_layer()
    channel = await layer.new_channel()
    try:
        await layer.send(channel, {"type": "echo"})
        return await layer.receive(channel) == {"type": "echo"}
    finally:
        # A layer forgets a channel only when a wait on it is cancelled.
        waiting = asyncio.ensure_future(layer.receive(channel))
        await asyncio.sleep(0)
        waiting.cancel()
