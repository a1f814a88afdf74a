"""The views under /api/ that belong to no app: the schema, and the 404 for unknown routes."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from core.errors import Refusal


class SchemaView(SpectacularAPIView):
    """Serves the OpenAPI schema from a cache, since it is slow to generate and open to all."""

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


@extend_schema(exclude=True)
class NoSuchRouteView(APIView):
    """Redirects a path with no final slash, and refuses any other in JSON."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.path.endswith("/"):
            return super().dispatch(request, *args, **kwargs)
        # A write gets a 308. After a 301 the client would send a GET, and take its 200 for success.
        url = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(
            url, preserve_request=request.method not in SAFE_METHODS
        )

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        raise Refusal("not_found", _("There is no such route. /api/docs/ lists them all."))
