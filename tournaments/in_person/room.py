"""The tables in the room, with their chairs and scorecards, for phones, paper and projector."""

import hashlib
import hmac
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.alphabet import alphabetical
from accounts.models import Player
from tournaments.in_person.figures import Line
from tournaments.models import Match, Placing, Scorecard, Tournament, current_matches
from tournaments.pages.titles import round_title, stage_of_table


class ResultState(StrEnum):
    OUTSTANDING = auto()
    ENTERED = auto()
    DISPUTED = auto()
    FINAL = auto()

    @classmethod
    def of(cls, is_final: bool, is_disputed: bool, is_entered: bool) -> "ResultState":
        if is_final:
            return cls.FINAL
        if is_disputed:
            return cls.DISPUTED
        return cls.ENTERED if is_entered else cls.OUTSTANDING


@dataclass(frozen=True)
class Chair:
    number: int
    """Chairs are numbered clockwise from 1."""
    player: Player
    deals_first: bool
    match: Match


@dataclass(frozen=True)
class ScorecardVersion:
    """A scorecard, with a row for each chair in order of place."""

    card: Scorecard
    rows: list[tuple[int, Chair, Line]]


@dataclass(frozen=True)
class RoomTable:
    """A match, as the people in the room see it."""

    tournament: Tournament
    match: Match
    placings: list[Placing]
    scorecards: list[Scorecard]

    @property
    def heading(self) -> str:
        """What is being played at it, such as "Round 2" or "Match for third"."""
        number = self.match.round.number
        stage = stage_of_table(self.tournament, number, self.match.number)
        return stage.round_name if stage else round_title(self.tournament, number)

    @cached_property
    def chairs(self) -> list[Chair]:
        dealer = self._lot() % len(self.placings)
        return [Chair(p.chair + 1, p.player, p.chair == dealer, self.match) for p in self.placings]

    @property
    def rotations(self) -> int:
        return 1 if self.match.is_shootout else self.tournament.rotations

    @property
    def ante(self) -> int:
        return self.tournament.ante_in(self.match.round.number)

    @property
    def hands(self) -> int:
        return self.rotations * len(self.chairs)

    @property
    def chips(self) -> int:
        return self.tournament.stack * len(self.chairs)

    @cached_property
    def versions(self) -> list[ScorecardVersion]:
        """The table's scorecards, the latest first."""
        found = []
        for card in self.scorecards:
            rows = zip(card.figures.places, self.chairs, card.figures.lines, strict=True)
            found.append(ScorecardVersion(card, sorted(rows, key=lambda row: row[0])))
        return found[::-1]

    @property
    def latest(self) -> ScorecardVersion | None:
        return self.versions[0] if self.versions else None

    @property
    def state(self) -> ResultState:
        is_disputed = any(card.disputed_by_id for card in self.scorecards)
        return ResultState.of(bool(self.match.finished_at), is_disputed, bool(self.scorecards))

    def seats(self, player_id: int | None) -> bool:
        return any(chair.player.pk == player_id for chair in self.chairs)

    def _lot(self) -> int:
        """Draw a number from the tournament's secret, so every screen names the same dealer."""
        seed, subject = bytes.fromhex(self.tournament.lot_seed), f"dealer:{self.match.pk}"
        return int.from_bytes(hmac.digest(seed, subject.encode(), hashlib.sha256))


def shown_matches(tournament: Tournament) -> QuerySet[Match]:
    """Return the matches that are played. The default manager leaves out held and void rounds."""
    return Match.objects.filter(round__tournament=tournament, is_walkover=False)


def latest_matches(tournament: Tournament) -> QuerySet[Match]:
    return current_matches(tournament).filter(is_walkover=False)


def room_tables(tournament: Tournament, matches: QuerySet[Match]) -> list[RoomTable]:
    """Load these matches with their chairs and scorecards, in three queries.

    `prefetch_related` would make a queryset and a reference cycle for each match. In a large
    round, collecting that garbage holds up every move.
    """
    found = list(matches.select_related("round").order_by("number", "is_shootout"))
    placings, cards = defaultdict(list), defaultdict(list)
    for placing in Placing.ever_drawn.filter(match__in=found).select_related("player"):
        placings[placing.match_id].append(placing)
    people = "entered_by", "disputed_by", "confirmed_by"
    for card in Scorecard.objects.filter(match__in=found).select_related(*people):
        cards[card.match_id].append(card)
    return [RoomTable(tournament, match, placings[match.pk], cards[match.pk]) for match in found]


def result_states(matches: QuerySet[Match]) -> dict[int, ResultState]:
    """Map each match's id to its state, in order of table, without building any models."""
    cards = Scorecard.objects.filter(match=OuterRef("pk"))
    rows = matches.annotate(
        is_disputed=Exists(cards.exclude(disputed_by=None)), is_entered=Exists(cards)
    ).order_by("number", "is_shootout")
    return {
        pk: ResultState.of(bool(finished_at), is_disputed, is_entered)
        for pk, finished_at, is_disputed, is_entered in rows.values_list(
            "pk", "finished_at", "is_disputed", "is_entered"
        )
    }


def table_or_404(match_id: int) -> RoomTable:
    tournament = get_object_or_404(Tournament, is_in_person=True, rounds__matches=match_id)
    if not (found := room_tables(tournament, shown_matches(tournament).filter(pk=match_id))):
        raise Http404
    return found[0]


def by_name(tables: Iterable[RoomTable]) -> list[Chair]:
    """Return each player's chair, in alphabetical order. A shoot-out's chair takes precedence."""
    chairs = {chair.player.pk: chair for table in tables for chair in table.chairs}
    return sorted(chairs.values(), key=lambda chair: alphabetical(chair.player.shown_name))
