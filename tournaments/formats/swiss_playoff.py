from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Objection, gettext_noop
from tournaments.formats.brackets import building
from tournaments.formats.brackets.bracket import Bracket
from tournaments.formats.knockout import Knockout
from tournaments.formats.ranking import Criterion, Merits
from tournaments.formats.scoring import Points, points_by_place
from tournaments.formats.state import Draw, Shape, TournamentState
from tournaments.formats.swiss import Swiss


class SwissPlayoff(Swiss):
    """Its plan is the playoff's bracket, fixed when the Swiss rounds are over."""

    key = "swiss-playoff"
    name = gettext_noop("Swiss, then a playoff")
    summary = gettext_noop(
        "Everybody plays the Swiss rounds, scoring the share of their table that they finish above."
        " The leaders then play a knockout, seeded by those standings. A tie for the last place"
        " that goes on is played off in a shoot-out of one rotation, and then goes to the higher"
        " seed."
    )
    settings = Swiss.settings | Knockout.settings | {"playoff_size"}
    has_set_length = False

    def draw(self, event: TournamentState, rng: Random) -> Draw | None:
        if self.is_for_points(event.shape, len(event.rounds) + 1):
            return super().draw(event, rng)
        if bracket := self.bracket(event):
            return Knockout().draw(replace(event, plan=bracket.to_json()), rng)
        return None

    def bracket(self, event: TournamentState) -> Bracket | None:
        if event.plan:
            return Bracket.from_json(event.plan)
        shape = event.shape
        leaders = [rank.player for rank in self.ranking(event) if rank.player in event.available]
        seeds = leaders[: shape.playoff_size or shape.table_size]
        if len(seeds) < MIN_PLAYERS:
            return None
        bracket = Bracket(building.single(len(seeds), shape), seeds).keeping_apart(event.apart)
        return bracket.after(super().length(event))

    def length(self, event: TournamentState) -> int:
        course = self.course(event)
        # With too few to seat just now, there is still a final for those who come back.
        return course.last_round if course else super().length(event) + 1

    def objections(self, shape: Shape) -> Iterator[Objection]:
        yield from super().objections(shape)
        yield from Knockout().objections(shape)
        if shape.third_place and (shape.playoff_size or shape.table_size) < 4:
            yield Objection(
                "third_place", gettext_noop("A match for third needs four or more in the playoff.")
            )

    def is_for_points(self, shape: Shape, round_number: int) -> bool:
        return round_number <= (shape.round_count or 0)

    def points(self, event: TournamentState) -> Points:
        shape = event.shape
        return points_by_place(m for m in event.meetings if self.is_for_points(shape, m.round))

    def merits(self, event: TournamentState) -> Mapping[Criterion, Merits]:
        return Knockout().merits(event)
