"""The plain objects that a format receives and returns.

A player here is a number: the id of an entry. `tournaments.results.snapshots` builds these objects
from the database.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from typing import Any

from tournaments.formats.seating import Tables

Plan = Any
"""Whatever a format wants kept from one round to the next, as JSON."""


class Revision(IntEnum):
    """The version of the ranking rules that a tournament is ranked by.

    Standings are always computed afresh, so a change to the rules would move the places and prizes
    of finished tournaments. To change the rules:

    1. Add a member, point `CURRENT` at it, and keep the old behaviour for earlier revisions.
    2. Run `makemigrations`, since `CURRENT` is the default of `Tournament.ranking_revision`.
    3. In that migration, run `Tournament.objects.filter(ended_at=None).update(ranking_revision=N)`.
    """

    FIRST = 1
    """The rules of version 1.0.0.

    In a bracket, a table that a player was absent from counts as reached, and voiding a shoot-out
    leaves absent players level with the rest. In duplicate, a round among bots adds nothing to
    opponents' points.
    """
    SECOND = 2
    CURRENT = SECOND


@dataclass(frozen=True)
class FormatSettings:
    """The settings that formats read, named like the fields of `TournamentSettings`."""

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
    """One player's result in a match. The figures mean nothing until the match has finished."""

    player: int | None
    """None for a bot that only fills the chair."""
    place: int = 0
    absent: bool = False
    chips: int = 0
    """Chips won, or lost if negative."""
    hands_won: int = 0
    deals: Sequence[int] = ()
    """Chips won on each deal, where tables share their deals."""
    tricks: int = 0

    def is_placed_by_tricks(self, table: Sequence["Result"]) -> bool:
        """Whether tricks separated this player from another with the same chips."""
        rivals = (r for r in table if r.chips == self.chips and not (r.absent or self.absent))
        return any((r.place - self.place) * (self.tricks - r.tricks) > 0 for r in rivals)


@dataclass(frozen=True)
class MatchState:
    """The players and results at one table in one round."""

    round: int
    number: int
    results: Sequence[Result]
    is_finished: bool = True
    """False until any shoot-out has finished too."""
    is_walkover: bool = False
    advancing: int | None = None
    shootout: Mapping[int, int] = field(default_factory=dict)
    """Places in the shoot-out, by player."""
    is_void: bool = False
    """Whether a ruling has voided it. The players who were present then finish level."""
    shootout_results: Sequence[Result] = ()
    """The shoot-out's results by chair, for display. Ranking uses only `shootout`."""

    def with_shootout(self, results: Sequence[Result]) -> "MatchState":
        places = {each.player: each.place for each in results if each.player is not None}
        return replace(self, shootout=places, shootout_results=results)

    @property
    def players(self) -> list[int]:
        return [result.player for result in self.results if result.player is not None]


@dataclass(frozen=True)
class TournamentState:
    """Everything that a format needs to draw a round or to rank the players."""

    format_settings: FormatSettings
    players: Sequence[int]
    """Everybody entered, the top seed first."""
    available: frozenset[int]
    """The players who can be seated now."""
    lots: Mapping[int, int]
    rounds: Sequence[Sequence[MatchState]] = ()
    apart: Sequence[tuple[int, int]] = ()
    """The pairs of players who should not share a table."""
    adjustments: Mapping[int, Fraction] = field(default_factory=dict)
    """Points of penalties and bonuses, by player."""
    disqualified: frozenset[int] = frozenset()
    busy: frozenset[int] = frozenset()
    """The players who could be seated if they were not at another tournament's table."""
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
        """The players to plan for, including those who are busy just now."""
        return [
            player for player in self.players if player in self.available or player in self.busy
        ]

    @property
    def to_seat(self) -> list[int]:
        return [player for player in self.players if player in self.available]


@dataclass(frozen=True)
class Seating:
    """One table of a draw."""

    number: int
    chairs: Sequence[int | None]
    """The players, clockwise. None stands for a bot that fills the chair and is not ranked."""
    advancing: int | None = None
    """In a bracket, how many go on. A tie for the last of those places is played off."""

    @property
    def is_walkover(self) -> bool:
        """Whether everybody advances, so it is not played. Chairs are then in seed order."""
        return self.advancing is not None and len(self.chairs) <= self.advancing


@dataclass(frozen=True)
class Draw:
    """The tables of the next round, and the plan to store with it."""

    tables: Sequence[Seating]
    plan: Plan = None

    @classmethod
    def of(cls, tables: Sequence[Sequence[int | None]], plan: Plan = None) -> "Draw":
        return cls([Seating(number, chairs) for number, chairs in enumerate(tables, 1)], plan)
