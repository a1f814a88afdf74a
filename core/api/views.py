"""Serves the OpenAPI schema, which takes too long to make afresh for anybody who asks."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer: Any = type(request.accepted_renderer)
        content_type = f"{renderer.media_type}; charset=utf-8"
        return HttpResponse(_rendered(renderer), content_type=content_type)


@cache
def _rendered(renderer: Any) -> bytes:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)
        return bytes(renderer().render(schema, renderer_context={}))
