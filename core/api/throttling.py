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
"""It is short, so that a throttled program can move again before its turn runs out."""
VISITORS_SHARE = 5
"""The visitors at one address share a limit that is this many times a member's."""


class CallerThrottle(BaseThrottle):
    """Counts each member separately, since a whole club can be behind one router.

    Reads and writes have separate limits, so that polling too often never blocks a move.
    """

    def allow_request(self, request: Request, view: "APIView") -> bool:
        limit = settings.QUOTAS.api_requests_per_second * WINDOW_SECONDS
        if request.user.is_authenticated:
            caller = f"{request.user.pk}:{request.method in SAFE_METHODS}"
        else:
            caller = rate_limits.network_of(request.META.get("REMOTE_ADDR", ""))
            limit *= VISITORS_SHARE
        window, self._elapsed = divmod(int(timezone.now().timestamp()), WINDOW_SECONDS)
        return not rate_limits.hit(f"api:{caller}:{window}", (limit, WINDOW_SECONDS))

    def wait(self) -> int:
        return WINDOW_SECONDS - self._elapsed
