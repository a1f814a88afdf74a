"""A season's table, from the finishing orders of its tournaments. All of them are numbers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest

SMALLEST_FIELD = 2


@dataclass(frozen=True)
class Finish:
    tournament: int
    place: int
    field: int
    is_counted: bool = True

    @property
    def share(self) -> Fraction:
        """Of the others in the field, those beaten."""
        return _share(self.place, self.field)


@lru_cache(maxsize=4096)
def _share(place: int, field: int) -> Fraction:
    return Fraction(field - place, field - 1)


@dataclass(frozen=True)
class Countback:
    """What puts a player above the next, who has the same points: more finishes in some place."""

    place: int
    own: int
    other: int


@dataclass(frozen=True)
class Row:
    player: int
    place: int
    points: Fraction
    finishes: Sequence[Finish]
    """In the order of the tournaments."""
    is_shared: bool = False
    countback: Countback | None = None


def table(fields: Mapping[int, Sequence[int]], best_of: int | None) -> list[Row]:
    """Best first. `fields` has each tournament's players from its winner down."""
    finishes: dict[int, list[Finish]] = defaultdict(list)
    for tournament, field in fields.items():
        if len(field) >= SMALLEST_FIELD:
            for place, player in enumerate(field, start=1):
                finishes[player].append(Finish(tournament, place, len(field)))
    rows = [_row(player, own, best_of) for player, own in finishes.items()]
    rows.sort(key=lambda row: (_merit(row), -row.player), reverse=True)

    placed: list[Row] = []
    is_level_with_above = False
    for index, (row, below) in enumerate(zip_longest(rows, rows[1:])):
        has_same_points = below is not None and below.points == row.points
        countback = _countback(row, below) if has_same_points else None
        is_level = has_same_points and not countback
        place = placed[-1].place if is_level_with_above else index + 1
        is_shared, is_level_with_above = is_level or is_level_with_above, is_level
        placed.append(Row(row.player, place, row.points, row.finishes, is_shared, countback))
    return placed


def _row(player: int, finishes: list[Finish], best_of: int | None) -> Row:
    """Of two equal results, the later is the one dropped."""
    best = sorted(finishes, key=lambda finish: finish.share, reverse=True)[:best_of]
    counted = {finish.tournament for finish in best}
    marked = [e if e.tournament in counted else replace(e, is_counted=False) for e in finishes]
    return Row(player, 0, sum((finish.share for finish in best), Fraction()), marked)


def _merit(row: Row) -> tuple[float, Fraction, list[int]]:
    """Places from the best down compare as their counts do: wins first, then seconds."""
    places = sorted((-finish.place for finish in row.finishes), reverse=True)
    return float(row.points), row.points, places  # floats settle most pairs, and far faster


def _countback(above: Row, below: Row) -> Countback | None:
    if [each.place for each in above.finishes] == [each.place for each in below.finishes]:
        return None
    own, other = (Counter(finish.place for finish in row.finishes) for row in (above, below))
    place = min((place for place in own | other if own[place] != other[place]), default=None)
    return Countback(place, own[place], other[place]) if place else None
