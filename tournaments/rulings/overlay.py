"""Lays rulings over the results as played."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.event import Event, Meeting
from tournaments.models import Ruling


class Where(NamedTuple):
    """Of a match."""

    round: int
    number: int
    is_shootout: bool


def in_force(rulings: Sequence[Ruling]) -> list[Ruling]:
    undone = {each.reverses_id for each in rulings if each.reverses_id}
    return [each for each in rulings if not each.reverses_id and each.pk not in undone]


def is_void(match_id: int, rulings: Sequence[Ruling]) -> bool:
    """Of those in force on one match, the latest decides."""
    kinds = [each.kind for each in in_force(rulings) if each.match_id == match_id]
    return kinds[-1:] == [Ruling.Kind.VOID]


def ruled(event: Event, rulings: Sequence[Ruling], matches: Mapping[int, Where]) -> Event:
    adjustments: dict[int, Fraction] = defaultdict(Fraction)
    disqualified = set()
    latest: dict[Where, Ruling] = {}
    for ruling in in_force(rulings):
        if ruling.entry_id and ruling.kind == Ruling.Kind.DISQUALIFICATION:
            disqualified.add(ruling.entry_id)
        elif ruling.entry_id:
            adjustments[ruling.entry_id] += Fraction(ruling.points)
        elif where := matches.get(ruling.match_id or 0):  # unless its round was redrawn
            latest[where] = ruling
    return replace(
        event,
        rounds=[[_meeting(each, latest) for each in round_] for round_ in event.rounds],
        available=event.available - disqualified,
        adjustments=dict(adjustments),
        disqualified=frozenset(disqualified),
    )


def _meeting(meeting: Meeting, latest: Mapping[Where, Ruling]) -> Meeting:
    if not latest:
        return meeting
    if shootout := latest.get(Where(meeting.round, meeting.number, True)):
        places = [each["place"] for each in shootout.results or ()] or [1] * len(meeting.shootout)
        meeting = replace(meeting, shootout=dict(zip(meeting.shootout, places, strict=True)))
    ruling = latest.get(Where(meeting.round, meeting.number, False))
    if ruling is None:
        return meeting
    if ruling.results:
        was_tied = {*tied_at_the_cut(meeting)}  # more than the shoot-out's players, if any had left
        pairs = zip(meeting.results, ruling.results, strict=True)
        meeting = replace(meeting, results=[replace(result, **new) for result, new in pairs])
        is_same_tie = {*tied_at_the_cut(meeting)} == was_tied
        return meeting if is_same_tie else replace(meeting, shootout={}, is_finished=True)
    # Everybody who was there is level. The absent stay so, or staying away could pay.
    present = sum(not result.absent for result in meeting.results)
    level = [
        replace(result, place=1 + present * result.absent, chips=0, hands_won=0)
        for result in meeting.results
    ]
    return replace(meeting, results=level, shootout={}, is_finished=True, is_void=True)
