"""The translations that scripts use, at an address that browsers can keep."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog


@cache_control(max_age=0 if settings.DEBUG else 365 * 24 * 3600)
def catalog(request: HttpRequest, version: str, language: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["gorbclub"])(request)
