from typing import Any

from django import template
from django.core.paginator import Page
from django.template import RequestContext
from django.urls import reverse
from django.utils.translation import gettext as _

register = template.Library()


@register.inclusion_tag("admin/lists/downloads.html")
def downloads(label: str, route: str, *args: int, query: str = "") -> dict[str, Any]:
    """The list at `route` in each of its formats. `query` holds its filters."""
    kinds = {"xlsx": "Excel (xlsx)", "excel-csv": "CSV", "excel-csv-ru": _("CSV for Russian Excel")}
    links = [(name, reverse(route, args=[*args, kind]) + query) for kind, name in kinds.items()]
    return {"label": label, "links": links}


@register.inclusion_tag("admin/lists/row_pages.html", takes_context=True)
def row_pages(context: RequestContext, page: Page[Any], name: str) -> dict[str, Any]:
    """`name` is both the parameter that chooses the page and the id of the rows' heading."""

    def link(number: int) -> str:
        asked = context.request.GET.copy()
        asked[name] = str(number)
        return f"?{asked.urlencode()}#{name}"

    return {
        "page": page,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
    }
