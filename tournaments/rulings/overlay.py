"""Applies the rulings in force to the results as they were played. Stored results never change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.state import MatchState, Result, Revision, TournamentState
from tournaments.models import Ruling


class MatchKey(NamedTuple):
    """Identifies a match within its tournament."""

    round: int
    number: int
    is_shootout: bool


def in_force(rulings: Sequence[Ruling]) -> list[Ruling]:
    undone = {each.reverses_id for each in rulings if each.reverses_id}
    return [each for each in rulings if not each.reverses_id and each.pk not in undone]


def is_void(match_id: int, rulings: Sequence[Ruling]) -> bool:
    """Whether a match is void. The latest ruling in force on it decides."""
    kinds = [each.kind for each in in_force(rulings) if each.match_id == match_id]
    return kinds[-1:] == [Ruling.Kind.VOID]


def apply_rulings(
    state: TournamentState, rulings: Sequence[Ruling], matches: Mapping[int, MatchKey]
) -> TournamentState:
    adjustments: dict[int, Fraction] = defaultdict(Fraction)
    disqualified = set()
    latest: dict[MatchKey, Ruling] = {}
    for ruling in in_force(rulings):
        if ruling.entry_id and ruling.kind == Ruling.Kind.DISQUALIFICATION:
            disqualified.add(ruling.entry_id)
        elif ruling.entry_id:
            adjustments[ruling.entry_id] += Fraction(ruling.points)
        elif key := matches.get(ruling.match_id or 0):  # unless its round was redrawn
            latest[key] = ruling
    return replace(
        state,
        rounds=[
            [_ruled_match(each, latest, state.revision) for each in round_]
            for round_ in state.rounds
        ],
        available=state.available - disqualified,
        adjustments=dict(adjustments),
        disqualified=frozenset(disqualified),
    )


def _ruled_match(
    match_state: MatchState, latest: Mapping[MatchKey, Ruling], revision: Revision
) -> MatchState:
    if not latest:
        return match_state
    if shootout := latest.get(MatchKey(match_state.round, match_state.number, True)):
        results = _results(match_state.shootout_results, shootout)
        if not shootout.results and revision is Revision.FIRST:
            results = [replace(each, place=1) for each in results]
        match_state = match_state.with_shootout(results)
    ruling = latest.get(MatchKey(match_state.round, match_state.number, False))
    if ruling is None:
        return match_state
    was_tied = {*tied_at_the_cut(match_state)}  # this includes any who left before the shoot-out
    is_void = not ruling.results
    match_state = replace(
        match_state, results=_results(match_state.results, ruling), is_void=is_void
    )
    if not is_void and {*tied_at_the_cut(match_state)} == was_tied:
        return match_state
    return replace(match_state.with_shootout(()), is_finished=True)


def _results(played: Sequence[Result], ruling: Ruling) -> list[Result]:
    if ruling.results:
        return [replace(old, **new) for old, new in zip(played, ruling.results, strict=True)]
    # At a void table all who were present are level. The absent stay absent, or staying away could
    # pay.
    present = sum(not result.absent for result in played)
    return [replace(r, place=1 + present * r.absent, chips=0, hands_won=0) for r in played]
