"""Reads a tournament into the plain objects that its format works on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Coalesce

from accounts.models import Member
from tournaments.formats.rating import START
from tournaments.formats.state import MatchState, Result, Revision, TournamentState
from tournaments.models import Entry, KeptApart, Placing, Ruling, Tournament
from tournaments.rulings.overlay import MatchKey, apply_rulings, is_void

Spot = tuple[int, int]
"""A round's number and a table's."""


@dataclass(frozen=True)
class Snapshot:
    """A tournament's entries, results and rulings, as they were read at one moment."""

    tournament: Tournament
    state: TournamentState
    """The state with the rulings applied. Its players are the ids of entries."""
    as_played: TournamentState
    """The state without the rulings."""
    entries: dict[int, Entry]
    rulings: list[Ruling]
    tables: dict[Spot, str]
    """The codes of live tables."""
    shootouts: dict[Spot, str]
    matches: dict[int, MatchKey]
    """The round and table of each `Match`, by its id."""

    def match_state(self, where: MatchKey) -> MatchState:
        return self._match_states[where.round, where.number]

    @cached_property
    def _match_states(self) -> dict[Spot, MatchState]:
        return {(each.round, each.number): each for each in self.state.matches}

    def results(self, where: MatchKey) -> Sequence[Result]:
        """Return the results by chair. A shoot-out that a ruling made needless has none."""
        match_state = self.match_state(where)
        return match_state.shootout_results if where.is_shootout else match_state.results

    def is_void(self, where: MatchKey) -> bool:
        return where in self._void

    @cached_property
    def _void(self) -> set[MatchKey]:
        ruled_on = {each.match_id for each in self.rulings} & self.matches.keys()
        return {self.matches[pk] for pk in ruled_on if pk and is_void(pk, self.rulings)}

    def has_result(self, where: MatchKey) -> bool:
        """Whether the match has a result. It has one while its shoot-out is still unplayed."""
        match_state = self.match_state(where)
        return match_state.is_finished or (bool(match_state.shootout) and not where.is_shootout)

    def with_ruling(self, ruling: Ruling) -> "Snapshot":
        """Return the snapshot as it would be with one more ruling, which need not be saved."""
        rulings = [*self.rulings, ruling]
        return replace(
            self, state=apply_rulings(self.as_played, rulings, self.matches), rulings=rulings
        )


def take(tournament: Tournament) -> Snapshot:
    """Read a snapshot. It needs no lock, as it reads only the given instance's rounds and plan."""
    chairs = [*map(_Chair._make, _chairs(tournament.pk, tournament.round_number))]
    rulings = list(tournament.rulings.select_related("match__round", "reverses__match__round"))
    entries = {entry.pk: entry for entry in in_seed_order(tournament)}

    rounds: list[list[MatchState]] = [[] for _ in range(tournament.round_number)]
    for match_state in _match_states(chairs):
        rounds[match_state.round - 1].append(match_state)
    state = TournamentState(
        tournament.format_settings,
        players=list(entries),
        available=frozenset(pk for pk, entry in entries.items() if entry.can_be_seated),
        lots={pk: entry.lot for pk, entry in entries.items()},
        rounds=rounds,
        apart=[] if tournament.ended_at else _kept_apart(tournament, entries.values()),
        plan=tournament.plan.content if tournament.plan else None,
        is_over=tournament.ended_at is not None,
        revision=Revision(tournament.ranking_revision),
    )
    tables, shootouts = (
        {(c.in_round, c.number): c.code for c in chairs if c.code and c.is_shootout == wanted}
        for wanted in (False, True)
    )
    one_each = {chair.match: chair for chair in chairs}
    matches = {pk: MatchKey(c.in_round, c.number, c.is_shootout) for pk, c in one_each.items()}
    return Snapshot(
        tournament,
        apply_rulings(state, rulings, matches),
        state,
        entries,
        rulings,
        tables,
        shootouts,
        matches,
    )


class _Chair(NamedTuple):
    """A placing with its match's columns. A tuple is cheaper than a model, for thousands."""

    in_round: int
    number: int
    advancing: int | None
    is_walkover: bool
    code: str | None
    match: int
    entry: int
    is_shootout: bool
    place: int | None
    absent: bool
    chips: int
    hands_won: int
    deals: list[int] | None
    tricks: int

    @property
    def result(self) -> Result:
        figures = self.chips, self.hands_won, self.deals or (), self.tricks
        return Result(self.entry, self.place or 0, self.absent, *figures)


def _chairs(tournament_id: int, last_round: int) -> QuerySet[Placing, Any]:
    of_the_match = [
        "round__number",
        "match__number",
        "match__advancing",
        "match__is_walkover",
        "match__table__code",
    ]
    rows = Placing.objects.filter(round__tournament=tournament_id, round__number__lte=last_round)
    in_order = rows.order_by("round__number", "match__number", "chair")
    return in_order.values_list(*of_the_match, *_Chair._fields[len(of_the_match) :])


def _match_states(chairs: list[_Chair]) -> Iterable[MatchState]:
    for (round_, number), group in groupby(chairs, attrgetter("in_round", "number")):
        everybody = list(group)
        own = [chair for chair in everybody if not chair.is_shootout]
        match_state = MatchState(
            round_,
            number,
            [chair.result for chair in own],
            is_finished=all(chair.place for chair in everybody),
            is_walkover=own[0].is_walkover,
            advancing=own[0].advancing,
        )
        tied = [chair.result for chair in everybody if chair.is_shootout]
        yield match_state.with_shootout(tied) if tied else match_state


def pairs_kept_apart(tournament_id: int) -> QuerySet[KeptApart, tuple[int, int]]:
    pairs = KeptApart.objects.for_tournament(tournament_id)
    return pairs.order_by("pk").values_list("one", "other")


def _kept_apart(tournament: Tournament, entries: Iterable[Entry]) -> list[tuple[int, int]]:
    entry_of = {entry.player_id: entry.pk for entry in entries}
    return [
        (entry_of[one], entry_of[other])
        for one, other in pairs_kept_apart(tournament.pk)
        if one in entry_of and other in entry_of
    ]


def in_seed_order(tournament: Tournament) -> list[Entry]:
    """Return the entries by rating, then by lot. Bots and newcomers have the starting rating."""
    entries = Entry.objects.filter(tournament=tournament).select_related("player")
    # Members are not loaded, because each would form a reference cycle with its player, and
    # thousands of those make a long pause for garbage collection.
    suspended = Member.objects.filter(player=OuterRef("player"), is_active=False)
    entries = entries.annotate(is_suspended=Exists(suspended))  # type: ignore[no-redef]
    return list(entries.order_by(Coalesce("player__rating__mu", Value(START)).desc(), "-lot"))
