"""Template tags for the whole site."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from core.links import linkify

register = template.Library()
register.filter("linkify", linkify)


@register.simple_tag
def script_strings_url() -> str:
    return reverse("strings", args=[settings.ASSETS_VERSION, translation.get_language()])


@register.simple_tag
@cache
def inline_tab_icon() -> str:
    """The tab's icon as an address that costs no request."""
    drawing = (Path(__file__).parents[1] / "static/site/icon.svg").read_text(encoding="utf-8")
    return f"data:image/svg+xml,{quote(drawing, safe=' /=:')}"
