"""The `{% icon "name" %}` tag. Icons are inline, so that they cost no request and take the text's
colour. They are decoration: the text beside one, or an `aria-label`, must say what it means."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

PATHS = {
    "back": "M15 5l-7 7 7 7",
    "bell": "M6 10a6 6 0 0 1 12 0c0 5 2 7 2 7H4s2-2 2-7Zm4 10a2.3 2.3 0 0 0 4 0",
    "book": "M12 7v13M12 7C10 5 6 4.5 3 5v13c3-.5 7 0 9 2 2-2 6-2.5 9-2V5c-3-.5-7 0-9 2",
    "calendar": "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
    "cards": "M10 4l10 2-3 15-10-2zM8.5 6L3 7.5l3 11",
    "check": "M5 13l4.5 4.5L19 7",
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "crown": "M4 18L2.5 7 8 11.5 12 4l4 7.5L21.5 7 20 18z",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
    "pencil": "M4 20l1-4.5L16 4.5 19.5 8 8.5 19zM13.5 7l3.5 3.5",
    "people": "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c1-7 13-7 14 0M16 5c4 1 4 6 0 7"
    "M19 15.5c1.5 1 2.6 2.5 3 4.5",
    "podium": "M9 20V6h6v14M9 11H3v9h18v-6h-6",
    "share": "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
    "trophy": "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4.5 5M17 6h4c0 4-2 5-4.5 5M12 14v6M8 20h8",
}
"""Outlines on a square of 24."""


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', PATHS[name]
    )
