"""What a request is told when it cannot do without Redis, or a row that it needs stays locked."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from redis import RedisError

from core.api import errors
from core.db import locks

logger = logging.getLogger(__name__)


class ServiceUnavailableMiddleware(MiddlewareMixin):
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
