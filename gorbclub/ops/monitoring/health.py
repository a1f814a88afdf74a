"""`/healthz`, for a monitor or a load balancer."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import cache

from asgiref.sync import async_to_sync, sync_to_async
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.middleware import GetResponse
from core.sockets.push import channel_layer
from gorbclub.ops import storage_checks
from gorbclub.ops.deadlines import sweep, watchdog

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3.0


def HealthCheckMiddleware(get_response: GetResponse) -> GetResponse:
    """Middleware, ahead of any that needs the database: its being down must be a 503."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in ("/healthz", "/healthz/"):
            return async_to_sync(_report)()
        return get_response(request)

    return middleware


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
    response = JsonResponse(report, status=200 if all(checks.values()) else 503)
    # What is down has said so itself, and a monitor's every poll would be logged as an error.
    vars(response)["_has_been_logged"] = True
    return response


async def _passes(check: Awaitable[bool]) -> bool:
    try:
        return await asyncio.wait_for(check, TIMEOUT_SECONDS)
    except Exception:
        return False


def _database_is_usable() -> bool:
    if unknown := storage_checks.unknown_migrations():
        _log_once_that_it_has(unknown[0])
    return not unknown


@cache
def _log_once_that_it_has(migration: str) -> None:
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
