"""The interface of a format. Each has its own `key`, `name`, `summary` and `draw`.

The rest has defaults that suit rounds for points.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

from tournaments.formats.brackets.bracket import Bracket
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.formats.ranking import Criterion, Merits, Rank, ranked
from tournaments.formats.scoring import Points, points_by_place
from tournaments.formats.state import Draw, FormatSettings, TournamentState


def gettext_noop(text: str) -> str:
    """Marks a sentence for the catalogue. Whoever shows it translates it."""
    return text


class Objection(NamedTuple):
    setting: str
    reason: str


class Format(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    """For players: how it is played and won."""
    settings: ClassVar[frozenset[str]] = frozenset(
        {"round_count", "no_larger", "late_entry_rounds"}
    )
    """The fields of `FormatSettings` that it reads, besides the table size."""
    hints: ClassVar[Mapping[str, str]] = {
        "table_size": gettext_noop(
            "Everybody is seated, so some tables may be a little larger or smaller."
        )
    }
    """For the organizer's form: what `table_size` and `round_count` mean here."""
    shares_deals: ClassVar[bool] = False
    has_set_length: ClassVar[bool] = False
    """It always plays `round_count` rounds, so no result need be read to know its length."""

    @abstractmethod
    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        """Seat the next round from those available, or end the event with None."""

    def next_round(self, state: TournamentState, rng: Random) -> tuple[Draw | None, int]:
        """The draw, unless no round is left, and how many rounds there are then to be."""
        length = self.length(state)
        if (state.rounds and length <= len(state.rounds)) or not (drawn := self.draw(state, rng)):
            return None, length
        return drawn, self.length(replace(state, plan=drawn.plan))

    def length(self, state: TournamentState) -> int:
        """How many rounds there will be in all, as things stand."""
        return state.format_settings.round_count or 0

    def objections(self, format_settings: FormatSettings) -> Iterator[Objection]:
        """The settings that cannot work, and why."""
        if format_settings.round_count is None:
            yield Objection("round_count", gettext_noop("Say how many rounds to play."))
        elif format_settings.late_entry_rounds >= format_settings.round_count:
            yield Objection(
                "late_entry_rounds",
                gettext_noop("Late entry must close before the last round, or nobody could play."),
            )
        if (
            format_settings.no_larger
            and format_settings.table_size == 2
            and "no_larger" in self.settings
        ):
            yield Objection(
                "no_larger",
                gettext_noop("An odd number of players cannot all be seated at tables of two."),
            )

    def is_for_points(self, format_settings: FormatSettings, round_number: int) -> bool:
        return True

    def points(self, state: TournamentState) -> Points:
        return points_by_place(state.matches)

    def merits(self, state: TournamentState) -> Mapping[Criterion, Merits]:
        """What ranks players ahead of their points, the weightiest first."""
        return {}

    def bracket(self, state: TournamentState) -> Bracket | None:
        """The bracket as drawn, or as it would be drawn now."""
        return None

    def bracket_state(self, state: TournamentState) -> BracketState | None:
        """How far that bracket has been played."""
        bracket = self.bracket(state)
        return BracketState(bracket, state) if bracket else None

    def ranking(self, state: TournamentState) -> list[Rank]:
        by_points = self.is_for_points(state.format_settings, 1)
        return ranked(state, self.points(state), self.merits(state), by_points, self.shares_deals)
