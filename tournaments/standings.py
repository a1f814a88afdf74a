"""Standings are computed from results and rulings, and never stored."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from operator import itemgetter

from tournaments.formats.scoring import table_points
from tournaments.models import Entry, Placing, Ruling, Tournament


@dataclass(frozen=True)
class Score:
    round: int
    points: Fraction
    place: int
    absent: bool
    table: str | None
    """The code of the table, unless the cards were real."""


@dataclass
class Standing:
    entry: Entry
    place: int = 0
    scores: list[Score] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)

    @property
    def adjustment(self) -> Fraction:
        return sum((Fraction(ruling.points) for ruling in self.rulings), Fraction())

    @property
    def points(self) -> Fraction:
        return sum((score.points for score in self.scores), self.adjustment)

    @property
    def took_part(self) -> bool:
        """Whether they were present for at least one round."""
        return any(not score.absent for score in self.scores)

    @property
    def only_absent(self) -> bool:
        return bool(self.scores) and not self.took_part

    def score_in(self, round_number: int) -> Score | None:
        return next((score for score in self.scores if score.round == round_number), None)


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. Level players share a place, and are listed in the order that they joined."""
    entries = tournament.entries.select_related("player").order_by("pk")
    rows = {entry.pk: Standing(entry) for entry in entries}

    results = Placing.objects.filter(round__tournament=tournament, place__isnull=False)
    columns: tuple[str, ...] = (
        "match",
        "entry",
        "round__number",
        "place",
        "absent",
        "match__table__code",
    )
    for _, group in groupby(results.order_by("match").values_list(*columns), itemgetter(0)):
        match = list(group)
        places = [place for _, _, _, place, _, _ in match]
        for _, entry_id, number, place, absent, table in match:
            points = table_points(place, places, absent)
            rows[entry_id].scores.append(Score(number, points, place, absent, table))
    for ruling in Ruling.objects.filter(entry__tournament=tournament).order_by("pk"):
        rows[ruling.entry_id].rulings.append(ruling)

    merit = {pk: (not row.only_absent, row.points) for pk, row in rows.items()}
    ranked = sorted(rows, key=merit.__getitem__, reverse=True)
    first_with: dict[tuple[bool, Fraction], int] = {}
    for position, pk in enumerate(ranked, start=1):
        rows[pk].place = first_with.setdefault(merit[pk], position)
    return [rows[pk] for pk in ranked]
