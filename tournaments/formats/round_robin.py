from collections.abc import Iterator
from dataclasses import replace
from math import comb
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, Objection, gettext_noop
from tournaments.formats.seating import Tables
from tournaments.formats.seating.meetings import meetings
from tournaments.formats.seating.planning import plan_meetings
from tournaments.formats.seating.sizes import table_sizes
from tournaments.formats.state import Draw, Shape, TournamentState

MOST_ROUNDS = 63


class RoundRobin(Format):
    """Its plan is the seating of every round, made again whenever the field changes."""

    key = "round-robin"
    name = gettext_noop("Round robin")
    summary = gettext_noop(
        "All the rounds are planned ahead, so that everybody meets as many others as possible."
        " You score the share of your table that you finish above: 1 for first, 0 for last, and a"
        " tie counts half."
    )
    hints = {
        **Format.hints,
        "round_count": gettext_noop("Leave it empty to play enough for everybody to meet."),
    }

    def draw(self, event: TournamentState, rng: Random) -> Draw | None:
        players, played = event.to_seat, len(event.rounds)
        if len(players) < MIN_PLAYERS:
            return None
        ahead = self.rounds_ahead(event)
        rounds = self.length(event) - played
        if not ahead or len(ahead) != rounds or not _suits(ahead, event):
            sizes = table_sizes(len(players), event.shape.table_size, event.shape.no_larger)
            ahead = plan_meetings(players, sizes, rounds, event.seatings, event.apart, rng, ahead)
            if not (event.plan or event.shape.round_count):
                ahead = _until_all_meet(ahead, sizes, event, rng)
        return Draw.of(ahead[0], plan=event.seatings + ahead)

    def rounds_ahead(self, event: TournamentState) -> list[Tables]:
        return list(event.plan or ())[len(event.rounds) : event.shape.round_count]

    def length(self, event: TournamentState) -> int:
        """Unless the organizer chose, the fewest in which all could meet. A plan may take more."""
        if event.plan:
            return event.shape.round_count or len(event.plan)
        players = max(MIN_PLAYERS, len(event.expected))
        sizes = table_sizes(players, event.shape.table_size, event.shape.no_larger)
        met_in_a_round = sum(size * (size - 1) for size in sizes)
        enough = -(-players * (players - 1) // met_in_a_round)
        return event.shape.round_count or min(enough, MOST_ROUNDS)

    def objections(self, shape: Shape) -> Iterator[Objection]:
        return super().objections(replace(shape, round_count=shape.round_count or MOST_ROUNDS))


def _until_all_meet(
    plan: list[Tables], sizes: list[int], event: TournamentState, rng: Random
) -> list[Tables]:
    """Few fields can do it in the fewest rounds. It stops short of pairs who are kept apart."""
    players = event.to_seat
    while len(plan) < MOST_ROUNDS and (met := len(meetings(plan))) < comb(len(players), 2):
        longer = plan + plan_meetings(players, sizes, 1, plan, event.apart, rng)
        if len(meetings(longer)) == met:
            break
        plan = longer
    return plan


def _company(tables: Tables) -> set[frozenset[int]]:
    return {frozenset(table) for table in tables}


def _suits(ahead: list[Tables], event: TournamentState) -> bool:
    if {player for table in ahead[0] for player in table} != event.available:
        return False
    if event.rounds and _company(event.seatings[-1]) != _company(event.plan[len(event.rounds) - 1]):
        return False  # the organizer swapped two players
    return not any({*pair} <= {*table} for pair in event.apart for table in ahead[0])
