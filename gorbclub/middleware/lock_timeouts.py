"""What a request is told when a row that it needs stays locked."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from gorbclub.api import errors
from realtime import locks

logger = logging.getLogger(__name__)


class LockTimeouts(MiddlewareMixin):
    """Its transaction was rolled back, so the same request may simply be sent again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not locks.is_timeout(error):
            return None
        logger.warning("A request was put off, since another transaction holds a row that it needs")
        if request.path_info.startswith("/api/"):
            return errors.server_error(request)
        return render(request, "503.html", status=503)
