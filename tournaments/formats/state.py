"""All that a format is told about a tournament, and what it answers. Players are numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from typing import Any

from tournaments.formats.seating import Tables

Plan = Any
"""Whatever a format wants kept from one round to the next, as JSON."""


class Revision(IntEnum):
    """Of the ranking rules. A tournament that has ended keeps its own, and so its places."""

    FIRST = 1
    """In a bracket, a table that a player was absent from counts as reached, and voiding a
    shoot-out leaves the absent level with the rest. In duplicate, a round among bots adds
    nothing to opponents' points."""
    CURRENT = 2


@dataclass(frozen=True)
class FormatSettings:
    """The organizer's settings, under the names that they have on the form."""

    table_size: int = 4
    no_larger: bool = False
    round_count: int | None = None
    advancing: int | None = None
    third_place: bool = False
    playoff_size: int | None = None
    late_entry_rounds: int = 0

    @property
    def top(self) -> int:
        """How many advance from a full table: half of it, unless the organizer chose."""
        return self.advancing or self.table_size // 2


@dataclass(frozen=True)
class Result:
    """One chair of a meeting. The figures mean nothing until the meeting has finished."""

    player: int | None
    """Empty for a bot that only fills the chair."""
    place: int = 0
    absent: bool = False
    chips: int = 0
    """Won, or lost if negative."""
    hands_won: int = 0
    deals: Sequence[int] = ()
    """Chips won on each deal, where tables share their deals."""
    tricks: int = 0

    def is_placed_by_tricks(self, table: Sequence["Result"]) -> bool:
        """Whether it was tricks that parted this player from one with the same chips."""
        rivals = (r for r in table if r.chips == self.chips and not (r.absent or self.absent))
        return any((r.place - self.place) * (self.tricks - r.tricks) > 0 for r in rivals)


@dataclass(frozen=True)
class MatchState:
    """One table of one round."""

    round: int
    number: int
    results: Sequence[Result]
    is_finished: bool = True
    """Not until any shoot-out has finished too."""
    is_walkover: bool = False
    advancing: int | None = None
    shootout: Mapping[int, int] = field(default_factory=dict)
    """Places in the shoot-out, by player."""
    is_void: bool = False
    """By a ruling. Those who were present are level."""
    shootout_results: Sequence[Result] = ()
    """By chair, to be shown. Only its places count for anything."""

    def with_shootout(self, results: Sequence[Result]) -> "MatchState":
        places = {each.player: each.place for each in results if each.player is not None}
        return replace(self, shootout=places, shootout_results=results)

    @property
    def players(self) -> list[int]:
        return [result.player for result in self.results if result.player is not None]


@dataclass(frozen=True)
class TournamentState:
    format_settings: FormatSettings
    players: Sequence[int]
    """Everybody entered, the top seed first."""
    available: frozenset[int]
    """Those who can be seated now."""
    lots: Mapping[int, int]
    rounds: Sequence[Sequence[MatchState]] = ()
    apart: Sequence[tuple[int, int]] = ()
    adjustments: Mapping[int, Fraction] = field(default_factory=dict)
    """Penalties and bonuses."""
    disqualified: frozenset[int] = frozenset()
    busy: frozenset[int] = frozenset()
    """Those who could be seated but for being at another tournament's table."""
    plan: Plan = None
    is_over: bool = False
    revision: Revision = Revision.CURRENT

    @property
    def matches(self) -> Iterator[MatchState]:
        return (match for round_ in self.rounds for match in round_)

    @property
    def seatings(self) -> list[Tables]:
        return [[match.players for match in round_] for round_ in self.rounds]

    @property
    def expected(self) -> list[int]:
        """Those to plan for, whether or not they can be seated just now."""
        return [
            player for player in self.players if player in self.available or player in self.busy
        ]

    @property
    def to_seat(self) -> list[int]:
        return [player for player in self.players if player in self.available]


@dataclass(frozen=True)
class Seating:
    number: int
    chairs: Sequence[int | None]
    """Clockwise. An empty chair is for a bot that is not ranked."""
    advancing: int | None = None
    """Set where a tie for the last of so many places must be played off."""

    @property
    def is_walkover(self) -> bool:
        """With nobody to eliminate there is nothing to play for. Chairs are then in seed order."""
        return self.advancing is not None and len(self.chairs) <= self.advancing


@dataclass(frozen=True)
class Draw:
    tables: Sequence[Seating]
    plan: Plan = None

    @classmethod
    def of(cls, tables: Sequence[Sequence[int | None]], plan: Plan = None) -> "Draw":
        return cls([Seating(number, chairs) for number, chairs in enumerate(tables, 1)], plan)
