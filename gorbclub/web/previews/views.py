"""Serves a preview's picture."""

import threading
from concurrent.futures.process import BrokenProcessPool
from http import HTTPStatus
from pathlib import Path
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from accounts.models import Logo
from accounts.notices.recipients import club_language
from accounts.visitors import club_of
from core import pool, rate_limits
from gorbclub.web.previews import drawing
from gorbclub.web.previews.subjects import Preview, preview_of

NETWORK_RATE = (15, 60)
CLUB_RATE = (45, 60)
"""(pictures, seconds) that may be drawn for one network, and for all. Kept ones do not count."""
KEPT_SECONDS = 3600

_drawing = threading.Lock()
"""One picture at a time leaves a worker of the pool free for a round's draw."""


@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def picture(request: HttpRequest, subject: str, **arguments: Any) -> HttpResponse:
    """An old address gets today's picture, so no link keeps a removed name or photo alive."""
    preview = preview_of(club_of(request), club_language(), subject, arguments)
    if (content := caches["previews"].get(preview.digest)) is None:
        network = rate_limits.network_of(get_adapter().get_client_ip(request))
        wait = rate_limits.hit(f"preview:{network}", NETWORK_RATE)
        if wait := wait or rate_limits.hit("preview", CLUB_RATE):
            return HttpResponse(status=HTTPStatus.TOO_MANY_REQUESTS, headers={"Retry-After": wait})
        try:
            with _drawing:
                content = caches["previews"].get_or_set(
                    preview.digest, lambda: _draw(preview), KEPT_SECONDS
                )
        except BrokenProcessPool:
            return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": 1})
    return HttpResponse(content, content_type="image/jpeg")


def _draw(preview: Preview) -> bytes:
    badge = (
        Logo.objects.filter(pk=preview.poster.logo or "").values_list("badge", flat=True).first()
    )
    logo = bytes(badge or Path(settings.PACKAGE_DIR, "static/site/icon.png").read_bytes())
    faces = {address: player.avatar_source() for address, player in preview.players.items()}
    return pool.compute(drawing.draw, preview.poster, logo, faces)
