"""Standings are computed from results and rulings, and never edited."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from tournaments import snapshot
from tournaments.formats.ranking import Criterion
from tournaments.models import Entry, Ruling, Tournament


@dataclass(frozen=True)
class Score:
    round: int
    points: Fraction | None
    """Empty where the round is not played for points, or its other tables have yet to finish."""
    place: int
    absent: bool
    chips: int
    table: str | None
    """The code of the table, unless there was none."""


@dataclass
class Standing:
    entry: Entry
    place: int
    merits: Mapping[Criterion, Fraction | int]
    """All that they are ranked by, the weightiest first."""
    ahead_on: Criterion | None
    """What puts them above the next player."""
    scores: list[Score] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)

    @property
    def adjustment(self) -> Fraction:
        return sum((Fraction(ruling.points) for ruling in self.rulings), Fraction())

    @property
    def points(self) -> Fraction | int | None:
        """Empty in a format that has none."""
        return self.merits.get(Criterion.POINTS)

    @property
    def took_part(self) -> bool:
        """Whether they were present for at least one round."""
        return any(not score.absent for score in self.scores)

    def score_in(self, round_number: int) -> Score | None:
        return next((score for score in self.scores if score.round == round_number), None)


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. The tie-breaks end in a lot, so no two share a place."""
    return standings_in(snapshot.take(tournament))


def standings_in(taken: snapshot.Snapshot) -> list[Standing]:
    system, event = taken.tournament.system, taken.event
    rows = {
        rank.player: Standing(taken.entries[rank.player], rank.place, rank.merits, rank.ahead_on)
        for rank in system.ranking(event)
    }
    points = system.points(event)
    for meeting in (each for each in event.meetings if each.is_finished):
        number, table = meeting.round, taken.tables.get((meeting.round, meeting.number))
        is_for_points = system.is_for_points(event.shape, number)
        for result in meeting.results:
            if result.player is not None:
                earned = points.get((number, result.player)) if is_for_points else None
                score = Score(number, earned, result.place, result.absent, result.chips, table)
                rows[result.player].scores.append(score)
    for ruling in taken.rulings:
        rows[ruling.entry_id].rulings.append(ruling)
    return list(rows.values())
