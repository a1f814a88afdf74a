from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import member_of
from tournaments.models import Rating

PER_PAGE = 50


def rating_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(Rating.objects.listed().select_related("player"), PER_PAGE).get_page(
        request.GET.get("page")
    )
    rows = list(enumerate(page, page.start_index()))
    context = {"page": page, "rows": rows, "mine": _own_place(request)}
    return render(request, "ratings/list.html", context)


def _own_place(request: HttpRequest) -> dict[str, int] | None:
    member = member_of(request)
    if not member or not (own := Rating.objects.listed().filter(player=member.player_id).first()):
        return None
    above = (
        Rating.objects.listed()
        .filter(Q(mu__gt=own.mu) | Q(mu=own.mu, player__lt=own.player_id))
        .count()
    )
    return {"place": above + 1, "page": above // PER_PAGE + 1}
