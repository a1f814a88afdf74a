"""What a page says when it cannot do without Redis."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from redis import RedisError

from gorbclub.api import errors

logger = logging.getLogger(__name__)


class RedisErrors(MiddlewareMixin):
    """Play goes on without it. Signing in waits, since wrong guesses could not be counted."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RedisError):
            return None
        logger.warning("A page was put off, since Redis is not answering")
        if request.path_info.startswith("/api/"):
            return errors.server_error(request)
        return render(request, "503.html", status=503)
