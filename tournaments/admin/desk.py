"""What an organizer needs to see of a tournament, beyond what its players see."""

from typing import Any

from django.db.models import Prefetch, Q

from accounts.alphabet import Alphabetical
from tournaments import entries
from tournaments.models import KeptApart, Placing, Tournament, current_matches


def desk(tournament: Tournament) -> dict[str, Any]:
    entered = tournament.entries.values("player")
    matter_here = Q(tournament=tournament) | Q(one__in=entered, other__in=entered)
    pairs = KeptApart.objects.for_tournament(tournament.pk).filter(matter_here)
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    matches = current_matches(tournament)
    return {
        "headcount": entered.count(),
        "waiting_list": tournament.waiting_list.select_related("player"),
        "yet_to_check_in": entries.not_checked_in(tournament).order_by(
            Alphabetical("player__name")
        ),
        "away_entries": tournament.away(),
        "pairs": pairs.select_related("one", "other").order_by("pk"),
        "round_matches": matches.select_related("table")
        .prefetch_related(placings)
        .order_by("number", "is_shootout"),
    }
