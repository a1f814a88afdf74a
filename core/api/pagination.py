"""Pagination for the API's lists."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from drf_spectacular.utils import OpenApiParameter
from rest_framework.fields import IntegerField
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from core.api.serializers import Serializer

PAGE_HEADERS = (
    OpenApiParameter(
        "X-Total-Count", int, "header", True, "The number of rows on all pages.", response=[200]
    ),
    OpenApiParameter(
        "Link", str, "header", False, "The next page's address, if any.", response=[200]
    ),
)
"""The schema's headers for a list that is a plain array, with no `count` or `next`."""


class PageQuerySerializer(Serializer):
    page = IntegerField(min_value=1, required=False, help_text="Counted from 1.")
    page_size = IntegerField(
        min_value=1, required=False, help_text="50 by default, and at most 200."
    )

    @classmethod
    def validated_query(cls, request: Request) -> dict[str, Any]:
        """Validate the query parameters that have a field here. Others are left to filters."""
        query = request.query_params
        names = cls().fields.keys()
        serializer = cls(data={name: query[name] for name in names if query.get(name)})
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        # DRF would ignore an invalid `page_size`, and answer 404 to an invalid `page`.
        PageQuerySerializer.validated_query(request)
        return super().paginate_queryset(queryset, request, view)

    def get_next_link(self) -> str | None:
        return _at_public_address(super().get_next_link())

    def get_previous_link(self) -> str | None:
        return _at_public_address(super().get_previous_link())


def _at_public_address(link: str | None) -> str | None:
    """DRF builds links from the Host header, from which a proxy may have dropped the port."""
    if not (link and settings.PUBLIC_URL):
        return link
    parts = urlsplit(link)
    return f"{settings.PUBLIC_URL}{parts.path}{'?' * bool(parts.query)}{parts.query}"
