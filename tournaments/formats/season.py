"""A season's table, from the finishing orders of its tournaments. All of them are numbers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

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
        return Fraction(self.field - self.place, self.field - 1)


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

    for index, row in enumerate(rows):
        rows[index] = replace(row, place=index + 1)
        if index and (above := rows[index - 1]).points == row.points:
            if countback := _countback(above, row):
                rows[index - 1] = replace(above, countback=countback)
            else:
                rows[index - 1] = replace(above, is_shared=True)
                rows[index] = replace(row, place=above.place, is_shared=True)
    return rows


def _row(player: int, finishes: list[Finish], best_of: int | None) -> Row:
    """Of two equal results, the later is the one dropped."""
    best = sorted(finishes, key=lambda finish: finish.share, reverse=True)[:best_of]
    counted = {finish.tournament for finish in best}
    marked = [replace(each, is_counted=each.tournament in counted) for each in finishes]
    return Row(player, 0, sum((finish.share for finish in best), Fraction()), marked)


def _merit(row: Row) -> tuple[Fraction, list[int]]:
    """Places from the best down compare as their counts do: wins first, then seconds."""
    return row.points, sorted((-finish.place for finish in row.finishes), reverse=True)


def _countback(above: Row, below: Row) -> Countback | None:
    own, other = (Counter(finish.place for finish in row.finishes) for row in (above, below))
    place = min((place for place in own | other if own[place] != other[place]), default=None)
    return Countback(place, own[place], other[place]) if place else None
