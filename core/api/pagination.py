"""Lists, a page at a time."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from drf_spectacular.utils import OpenApiParameter
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from core.api.fields import whole
from core.api.serializers import Serializer

PAGE_HEADERS = (
    OpenApiParameter("X-Total-Count", int, "header", True, "Rows on all pages.", response=[200]),
    OpenApiParameter("Link", str, "header", False, "The next page, if any.", response=[200]),
)
"""For a list whose body has no room for them."""


class PageQuerySerializer(Serializer):
    page = whole("From 1.", min_value=1, required=False)
    page_size = whole("50 by default, and cut to 200.", min_value=1, required=False)

    @classmethod
    def in_query(cls, request: Request) -> dict[str, Any]:
        query = request.query_params
        asked = cls(data={name: query[name] for name in cls._declared_fields if query.get(name)})
        asked.is_valid(raise_exception=True)
        return dict(asked.validated_data)


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        PageQuerySerializer.in_query(
            request
        )  # DRF would ignore a wrong size, and call a wrong page missing
        return super().paginate_queryset(queryset, request, view)

    def get_next_link(self) -> str | None:
        return _at_public_address(super().get_next_link())

    def get_previous_link(self) -> str | None:
        return _at_public_address(super().get_previous_link())


def _at_public_address(link: str | None) -> str | None:
    """DRF goes by the Host header, from which a proxy may have dropped the port."""
    if not (link and settings.PUBLIC_URL):
        return link
    parts = urlsplit(link)
    return f"{settings.PUBLIC_URL}{parts.path}{'?' * bool(parts.query)}{parts.query}"
