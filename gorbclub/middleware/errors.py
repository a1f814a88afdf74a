"""Turns failures that could happen in any view into a 503 or a 404."""

import logging
from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from redis import RedisError

from core.api import errors
from core.db import locks

logger = logging.getLogger(__name__)

MAX_ID_DIGITS = 18


class ServiceUnavailableMiddleware(MiddlewareMixin):
    """Answers 503 when a request needs Redis and it is down, or needs a row that stays locked."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RedisError):
            # Play goes on without it. Signing in waits, since wrong guesses could not be counted.
            logger.warning("A page was put off, since Redis is not answering")
        elif locks.is_timeout(error):
            # Its transaction was rolled back, so the same request may simply be sent again.
            logger.warning(
                "A request was put off, since another transaction holds a row that it needs"
            )
        else:
            return None
        if request.path_info.startswith("/api/"):
            return errors.server_error(request)
        return render(request, "503.html", status=503)


class UrlLimitsMiddleware(MiddlewareMixin):
    """Answers 404 to a URL with a NUL, which PostgreSQL refuses, or an id too large for SQLite."""

    def process_view(
        self, request: HttpRequest, view: object, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> None:
        if request.path.startswith("/api/"):  # the API checks for itself, and refuses in JSON
            return
        ids = [each for name, each in kwargs.items() if type(each) is int or name == "object_id"]
        has_nul = "\0" in request.path or "%00" in request.GET.urlencode()
        if has_nul or any(len(str(each)) > MAX_ID_DIGITS for each in ids):
            raise Http404
