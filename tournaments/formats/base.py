"""The base class of every format.

A subclass must define `key`, `name`, `summary` and `draw`. Everything else has a default that suits
rounds played for points.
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
    """Mark text for translation without importing Django. The caller that shows it translates."""
    return text


class Objection(NamedTuple):
    """A setting that cannot work, with the reason to show to the organizer."""

    setting: str
    reason: str


class Format(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    gist: ClassVar[str] = ""
    """One line for the organizer who is choosing a format."""
    summary: ClassVar[str]
    """Tells players how the format is played and won."""
    settings: ClassVar[frozenset[str]] = frozenset(
        {"round_count", "no_larger", "late_entry_rounds"}
    )
    """The names of the `FormatSettings` fields that this format reads, besides `table_size`."""
    hints: ClassVar[Mapping[str, str]] = {
        "table_size": gettext_noop(
            "Everybody is seated, so some tables may be a little larger or smaller."
        )
    }
    """Help text for the organizer's form: what `table_size` and `round_count` mean here."""
    shares_deals: ClassVar[bool] = False
    """Whether all the tables of a round play the same deals."""
    has_set_length: ClassVar[bool] = False
    """Whether it always plays `round_count` rounds, so that `length` needs no results."""

    @abstractmethod
    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        """Seat the next round from the available players, or return None to end the tournament."""

    def next_round(self, state: TournamentState, rng: Random) -> tuple[Draw | None, int]:
        """Return the next draw, or None if no round is left, and the total number of rounds."""
        length = self.length(state)
        if (state.rounds and length <= len(state.rounds)) or not (drawn := self.draw(state, rng)):
            return None, length
        return drawn, self.length(replace(state, plan=drawn.plan))

    def length(self, state: TournamentState) -> int:
        """Return the total number of rounds, as things stand."""
        return state.format_settings.round_count or 0

    def objections(self, settings: FormatSettings) -> Iterator[Objection]:
        """Yield the settings that cannot work, each with its reason."""
        if settings.round_count is None:
            yield Objection("round_count", gettext_noop("Say how many rounds to play."))
        elif settings.late_entry_rounds >= settings.round_count:
            yield Objection(
                "late_entry_rounds",
                gettext_noop("Late entry must close before the last round, or nobody could play."),
            )
        if settings.no_larger and settings.table_size == 2 and "no_larger" in self.settings:
            yield Objection(
                "no_larger",
                gettext_noop("An odd number of players cannot all be seated at tables of two."),
            )

    def is_for_points(self, settings: FormatSettings, round_number: int) -> bool:
        return True

    def ante_step(self, settings: FormatSettings, round_number: int) -> int:
        """Return how many times a rising ante has gone up by this round."""
        return round_number - 1

    def points(self, state: TournamentState) -> Points:
        return points_by_place(state.matches)

    def merits(self, state: TournamentState) -> Mapping[Criterion, Merits]:
        """Return the criteria that rank players before their points, the most important first."""
        return {}

    def bracket(self, state: TournamentState) -> Bracket | None:
        """Return the bracket as it was drawn, or as it would be drawn now."""
        return None

    def bracket_state(self, state: TournamentState) -> BracketState | None:
        """Return how far the bracket has been played."""
        bracket = self.bracket(state)
        return BracketState(bracket, state) if bracket else None

    def ranking(self, state: TournamentState) -> list[Rank]:
        by_points = self.is_for_points(state.format_settings, 1)
        return ranked(state, self.points(state), self.merits(state), by_points, self.shares_deals)
