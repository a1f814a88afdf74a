from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.models import Member, Player
from accounts.visitors import member_of
from tournaments.models import Rating

PER_PAGE = 50


def rating_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(listed().select_related("player"), PER_PAGE).get_page(request.GET.get("page"))
    rows = list(enumerate(page, page.start_index()))
    context = {"page": page, "rows": rows, "mine": _own_place(request)}
    return render(request, "ratings/list.html", context)


def listed() -> QuerySet[Rating]:
    """The highest first. One who is suspended, or now a bot, keeps their rating but leaves it."""
    # These are few, so it is quicker to leave them out than to look up everybody else.
    suspended = Member.objects.filter(is_active=False).values("player")
    not_people = Player.objects.exclude(kind=Player.Kind.MEMBER)
    shown = Rating.objects.exclude(player__in=suspended).exclude(player__in=not_people)
    return shown.order_by("-mu", "player")


def _own_place(request: HttpRequest) -> dict[str, int] | None:
    member = member_of(request)
    if not member or not (own := listed().filter(player=member.player_id).first()):
        return None
    above = listed().filter(Q(mu__gt=own.mu) | Q(mu=own.mu, player__lt=own.player_id)).count()
    return {"place": above + 1, "page": above // PER_PAGE + 1}


urlpatterns = [path("ratings/", rating_list, name="ratings")]
