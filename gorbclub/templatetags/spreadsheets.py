"""A template tag for the links that download a spreadsheet."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

register = template.Library()


@register.inclusion_tag("admin/spreadsheets/downloads.html")
def downloads(label: str, route: str, *args: int, query: str = "") -> dict[str, Any]:
    """Render a link to the URL named `route` for each file format. `query` holds any filters."""
    kinds = {"xlsx": "Excel (xlsx)", "excel-csv": "CSV", "excel-csv-ru": _("CSV for Russian Excel")}
    links = [(name, reverse(route, args=[*args, kind]) + query) for kind, name in kinds.items()]
    return {"label": label, "links": links}
