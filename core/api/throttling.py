"""How many requests a caller may make, counted in the cache that all processes share."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core import rate_limits

if TYPE_CHECKING:
    from rest_framework.views import APIView

WINDOW_SECONDS = 10
"""Seconds. Short, so that a program that overran it is back before its turn has run out."""
VISITORS_SHARE = 5
"""All the visitors at one address have this many members' allowances between them."""


class CallerThrottle(BaseThrottle):
    """Members count one by one, since a whole club can be behind one router.

    Reads and writes count apart, so that asking too often never costs anybody a move.
    """

    def allow_request(self, request: Request, view: "APIView") -> bool:
        most = settings.QUOTAS.api_requests_per_second * WINDOW_SECONDS
        if request.user.is_authenticated:
            caller = f"{request.user.pk}:{request.method in SAFE_METHODS}"
        else:
            caller = rate_limits.network_of(request.META.get("REMOTE_ADDR", ""))
            most *= VISITORS_SHARE
        window, self._elapsed = divmod(int(timezone.now().timestamp()), WINDOW_SECONDS)
        return not rate_limits.hit(f"api:{caller}:{window}", (most, WINDOW_SECONDS))

    def wait(self) -> int:
        return WINDOW_SECONDS - self._elapsed
