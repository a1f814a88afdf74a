"""Who sits where, for the people in the room: on phones, on paper and on the wall."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.alphabet import alphabetical
from accounts.models import Player
from tournaments.in_person.figures import Line
from tournaments.models import Match, Placing, Scorecard, Tournament, current_matches


class ResultState(StrEnum):
    OUTSTANDING = auto()
    ENTERED = auto()
    DISPUTED = auto()
    FINAL = auto()


@dataclass(frozen=True)
class Chair:
    number: int
    """From 1, clockwise."""
    player: Player
    deals_first: bool
    match: Match


@dataclass(frozen=True)
class Version:
    """A scorecard, with names and places."""

    card: Scorecard
    rows: list[tuple[int, Chair, Line]]


@dataclass(frozen=True)
class RoomTable:
    tournament: Tournament
    match: Match

    @cached_property
    def chairs(self) -> list[Chair]:
        placings = list(self.match.placings.all())
        dealer = self._lot() % len(placings)
        return [Chair(p.chair + 1, p.player, p.chair == dealer, self.match) for p in placings]

    @property
    def rotations(self) -> int:
        return 1 if self.match.is_shootout else self.tournament.rotations

    @property
    def hands(self) -> int:
        return self.rotations * len(self.chairs)

    @property
    def chips(self) -> int:
        return self.tournament.stack * len(self.chairs)

    @cached_property
    def versions(self) -> list[Version]:
        """The latest first."""
        found = []
        for card in self.match.scorecards.all():
            rows = zip(card.figures.places, self.chairs, card.figures.lines, strict=True)
            found.append(Version(card, sorted(rows, key=lambda row: row[0])))
        return found[::-1]

    @property
    def latest(self) -> Version | None:
        return self.versions[0] if self.versions else None

    @property
    def state(self) -> ResultState:
        if self.match.finished_at:
            return ResultState.FINAL
        if any(version.card.disputed_by_id for version in self.versions):
            return ResultState.DISPUTED
        return ResultState.ENTERED if self.versions else ResultState.OUTSTANDING

    def seats(self, player_id: int | None) -> bool:
        return any(chair.player.pk == player_id for chair in self.chairs)

    def _lot(self) -> int:
        """From the tournament's secret, so that every screen and sheet names the same dealer."""
        seed, subject = bytes.fromhex(self.tournament.lot_seed), f"dealer:{self.match.pk}"
        return int.from_bytes(hmac.digest(seed, subject.encode(), hashlib.sha256))


def shown_matches(tournament: Tournament) -> QuerySet[Match]:
    """Those that are played. The default manager leaves out held and void rounds."""
    return Match.objects.filter(round__tournament=tournament, is_walkover=False)


def latest_matches(tournament: Tournament) -> QuerySet[Match]:
    return current_matches(tournament).filter(is_walkover=False)


def room_tables(tournament: Tournament, matches: QuerySet[Match]) -> list[RoomTable]:
    cards = Scorecard.objects.select_related("entered_by", "disputed_by", "confirmed_by")
    full = matches.select_related("round").prefetch_related(
        Prefetch("placings", Placing.ever_drawn.select_related("player")),
        Prefetch("scorecards", cards),
    )
    return [RoomTable(tournament, match) for match in full.order_by("number", "is_shootout")]


def table_or_404(match_id: int) -> RoomTable:
    tournament = get_object_or_404(Tournament, is_in_person=True, rounds__matches=match_id)
    if not (found := room_tables(tournament, shown_matches(tournament).filter(pk=match_id))):
        raise Http404
    return found[0]


def by_name(tables: Iterable[RoomTable]) -> list[Chair]:
    """Each player once: one who is in a shoot-out has their chair there."""
    chairs = {chair.player.pk: chair for table in tables for chair in table.chairs}
    return sorted(chairs.values(), key=lambda chair: alphabetical(chair.player.name))
