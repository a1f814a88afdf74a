"""Turns away, in one place, what a database would choke on and no link of ours contains."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

MOST_DIGITS = 18


class UrlLimitsMiddleware(MiddlewareMixin):
    """PostgreSQL takes no NUL, and SQLite no number beyond 64 bits."""

    def process_view(
        self, request: HttpRequest, view: object, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> None:
        if request.path.startswith("/api/"):  # which checks for itself, and refuses in JSON
            return
        ids = [each for name, each in kwargs.items() if type(each) is int or name == "object_id"]
        has_nul = "\0" in request.path or "%00" in request.GET.urlencode()
        if has_nul or any(len(str(each)) > MOST_DIGITS for each in ids):
            raise Http404
