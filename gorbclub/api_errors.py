from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler


@extend_schema(exclude=True)
@api_view(["GET", "POST", "PUT", "PATCH", "DELETE"])
def no_such_route(request: Request) -> Response:
    raise NotFound


def with_code(error: Exception, context: dict[str, Any]) -> Response | None:
    """The API refuses as the sockets do: a stable `code` and a `message` for people."""
    response = exception_handler(error, context)
    if response is not None and (detail := response.data.get("detail")):
        response.data = {"code": detail.code, "message": str(detail)}
    return response
