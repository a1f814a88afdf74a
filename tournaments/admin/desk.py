"""The lists that the desk shows above a tournament's settings: players, tables and standings."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Page
from django.db.models import Prefetch, Q

from accounts.alphabet import Alphabetical
from tournaments.control_room.search import Search
from tournaments.entries import registration
from tournaments.models import KeptApart, Match, Placing, Tournament, current_matches
from tournaments.pages.public_state import public_state_of


def desk_context(tournament: Tournament, query: Mapping[str, Any]) -> dict[str, Any]:
    """Return the context of `desk.html`. `query` holds the search and each list's page."""
    public, search = public_state_of(tournament), Search(tournament, query)
    entered = tournament.entries.values("player")
    matter_here = Q(tournament=tournament) | Q(one__in=entered, other__in=entered)
    pairs = KeptApart.objects.for_tournament(tournament.pk).filter(matter_here)
    absent = registration.not_checked_in(tournament).order_by(Alphabetical("player__name"))
    waiting = enumerate(tournament.waiting_list.select_related("player"), start=1)
    return search.standings(public) | {
        "tournament": tournament,
        "search": search,
        "pool": public.prizes[0],
        "headcount": len(public.entries),
        "waiting_list": search.players(waiting, "waiting", lambda each: each[1].player_id),
        "yet_to_check_in": search.entries(absent, "absent"),
        "away_entries": search.entries(tournament.away(), "away"),
        "pairs": pairs.select_related("one", "other").order_by("pk"),
        "round_matches": _tables(tournament, search),
    }


def _tables(tournament: Tournament, search: Search) -> Page[Match] | None:
    if tournament.is_in_person or not tournament.is_running:
        return None
    matches = current_matches(tournament).order_by("number", "is_shootout")
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    load = matches.select_related("table").prefetch_related(placings).in_bulk
    return search.matches(matches.values_list("pk", flat=True), "tables", load)
