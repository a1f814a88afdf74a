"""Who won a finished tournament.

It reads the places that the finish stored and that rulings keep up to date, so it never computes
the standings, and costs one query however many tournaments are asked about.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import Player
from tournaments.models import Entry, Tournament
from tournaments.models.entries import EARNED_ITS_PLACE

STEPS = 3


@dataclass(frozen=True)
class Medalist:
    player: Player
    place: int
    is_shared: bool
    prize: int


def podium(tournament: Tournament) -> list[Medalist]:
    """Return those in the first three places, best first. It is empty until the finish.

    Shared places make it longer than three, without limit, and can leave out a step: 1, 1, 3.
    """
    return _medalists([tournament], STEPS).get(tournament.pk, [])


def winners(tournaments: Iterable[Tournament]) -> dict[int, list[Medalist]]:
    """Return those in first place by tournament id, for the tournaments that have any."""
    return _medalists(tournaments, 1)


def _medalists(tournaments: Iterable[Tournament], last_place: int) -> dict[int, list[Medalist]]:
    finished = [each.pk for each in tournaments if each.is_finished]
    entries = (
        Entry.objects.filter(EARNED_ITS_PLACE, tournament__in=finished, place__lte=last_place)
        .select_related("player__merged_into")
        .order_by("place", "player__sort_key", "pk")
    )
    holders = Counter((entry.tournament_id, entry.place) for entry in entries)
    found = defaultdict(list)
    for entry in entries:
        is_shared = holders[entry.tournament_id, entry.place] > 1
        medalist = Medalist(entry.player.current, entry.place or 0, is_shared, entry.prize)
        found[entry.tournament_id].append(medalist)
    return dict(found)
