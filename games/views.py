from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.models import Table


def table(request: HttpRequest, code: str) -> HttpResponse:
    """An empty table. The cards come over its socket."""
    return render(request, "games/table.html", {"table": get_object_or_404(Table, code=code)})
