"""Turns every error into the API's refusal: a stable `code`, and a `message` for people."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions
from rest_framework.response import Response

from core.api.parsers import malformed
from core.api.refusal_codes import STATUS_BY_CODE
from core.errors import Refusal

_CODE_BY_DRF_CODE = {
    "parse_error": "malformed",
    "not_authenticated": "not_signed_in",
    "throttled": "too_fast",
    "permission_denied": "csrf_failed",  # only DRF's CSRF check raises it
}


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    extra = {}
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, Http404 | exceptions.NotFound):
        # One message for all, so that a hidden object cannot be told from a missing one.
        refusal = Refusal("not_found", _("There is no such thing."))
    elif isinstance(error, SuspiciousOperation):  # a query or body exceeds Django's limits
        refusal = malformed()
    elif isinstance(error, exceptions.ValidationError):
        extra["fields"] = fields = dict(_errors_by_field(error.detail))
        summaries = (f"{name}: {' '.join(messages)}" for name, messages in fields.items())
        refusal = Refusal("invalid", " ".join(summaries))
    elif isinstance(error, exceptions.UnsupportedMediaType):
        message = _("Send the body as JSON, with “Content-Type: application/json”.")
        refusal = Refusal(error.default_code, message)
    elif isinstance(error, exceptions.APIException):
        refusal = Refusal(
            _CODE_BY_DRF_CODE.get(error.default_code, error.default_code), str(error.detail)
        )
    else:
        return None
    status = STATUS_BY_CODE.get(refusal.code, HTTPStatus.CONFLICT)
    response = Response({**refusal.as_json(), **extra}, status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    if wait := getattr(error, "wait", None):  # set by our rate limits and DRF's `Throttled`
        response["Retry-After"] = wait
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """The site's `handler500`. Unlike DRF's handler, it also sees errors in middleware."""
    if not request.path_info.startswith("/api/"):
        return defaults.server_error(request)
    message = _("The server could not do that just now. Try again.")
    return JsonResponse(Refusal("server_error", message).as_json(), status=500)


def _errors_by_field(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """Flatten DRF's errors. Nested fields get dotted names, such as `lines.0.stack`."""
    if isinstance(detail, list) and all(isinstance(each, str) for each in detail):
        yield ".".join(path) or "body", [str(each) for each in detail]
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if inner:
            yield from _errors_by_field(
                inner, path if name == "non_field_errors" else (*path, str(name))
            )
