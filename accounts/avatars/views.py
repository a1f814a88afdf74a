"""Serves members' photos."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.models import Photo
from core import pictures


@require_safe
def photo(request: HttpRequest, pk: int, digest: str) -> HttpResponse:
    stored = get_object_or_404(Photo, player=pk, player__photo_digest=digest)
    response = HttpResponse(stored.content, content_type=pictures.CONTENT_TYPE)
    patch_cache_control(response, private=True, immutable=True, max_age=365 * 24 * 3600)
    return response
