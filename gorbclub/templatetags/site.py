"""Template tags that the base templates use."""

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import translation

register = template.Library()


@register.simple_tag
def script_strings_url() -> str:
    return reverse("strings", args=[settings.ASSETS_VERSION, translation.get_language()])
