"""Template tags for the desk's lists. On a phone a row is a card, and its cells need labels."""

import re
from typing import Any

from django import template
from django.contrib import admin
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

register = template.Library()

_CELL = re.compile(r"<(t[dh])([^>]*)>(.*)</t[dh]>", re.DOTALL)


@register.simple_tag
def labelled(cells: list[SafeString], headers: list[dict[str, Any]]) -> SafeString:
    """Give each cell that the admin has rendered its column's heading, unless it is empty."""
    return SafeString("".join(_labelled(*each) for each in zip(cells, headers, strict=True)))


@register.filter
def can_sort(headers: list[dict[str, Any]]) -> bool:
    return any(header["sortable"] for header in headers)


def _labelled(cell: SafeString, header: dict[str, Any]) -> SafeString:
    parts = _CELL.fullmatch(cell)
    assert parts
    tag, attributes, content = map(mark_safe, parts.groups())
    if "action-checkbox" in attributes:
        return format_html("<td{}><label>{}</label></td>", attributes, content)
    if content.strip() in ("", "&nbsp;", admin.site.empty_value_display):
        return format_html("<td{}></td>", attributes)
    label = capfirst(header["text"])
    return format_html('<{0}{1} data-label="{2}">{3}</{0}>', tag, attributes, label, content)
