"""Round robin: all the rounds are planned ahead, so that as many players meet as possible."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, Objection, gettext_noop
from tournaments.formats.seating import Tables, meetings
from tournaments.formats.seating.planning import plan_meetings
from tournaments.formats.seating.sizes import table_sizes
from tournaments.formats.state import Draw, FormatSettings, TournamentState

MAX_ROUNDS = 63


class RoundRobin(Format):
    """The stored plan is the seating of every round. It is remade whenever the field changes."""

    key = "round-robin"
    name = gettext_noop("Round robin")
    gist = gettext_noop("Everybody meets as many others as possible.")
    summary = gettext_noop(
        "All the rounds are planned ahead, so that everybody meets as many others as possible. "
        "First place at a table scores 1 point and last scores 0, with even steps between. Tied "
        "players share their points."
    )
    hints = {
        **Format.hints,
        "round_count": gettext_noop("Leave it empty to play enough for everybody to meet."),
    }

    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        players, played = state.to_seat, len(state.rounds)
        if len(players) < MIN_PLAYERS:
            return None
        ahead = self.rounds_ahead(state)
        rounds = self.length(state) - played
        if not ahead or len(ahead) != rounds or not _is_plan_valid(ahead, state):
            sizes = table_sizes(
                len(players), state.format_settings.table_size, state.format_settings.no_larger
            )
            ahead = plan_meetings(players, sizes, rounds, state.seatings, state.apart, rng, ahead)
            if not (state.plan or state.format_settings.round_count):
                ahead = _until_all_meet(ahead, sizes, state, rng)
        return Draw.of(ahead[0], plan=state.seatings + ahead)

    def rounds_ahead(self, state: TournamentState) -> list[Tables]:
        return list(state.plan or ())[len(state.rounds) : state.format_settings.round_count]

    def length(self, state: TournamentState) -> int:
        """Return the organizer's number of rounds, or else the fewest in which all could meet.

        Once there is a plan, its length counts instead, and may be greater.
        """
        if state.plan:
            return state.format_settings.round_count or len(state.plan)
        players = max(MIN_PLAYERS, len(state.expected))
        sizes = table_sizes(
            players, state.format_settings.table_size, state.format_settings.no_larger
        )
        met_in_a_round = sum(size * (size - 1) for size in sizes)
        enough = -(-players * (players - 1) // met_in_a_round)
        return state.format_settings.round_count or min(enough, MAX_ROUNDS)

    def objections(self, settings: FormatSettings) -> Iterator[Objection]:
        return super().objections(replace(settings, round_count=settings.round_count or MAX_ROUNDS))


def _until_all_meet(
    plan: list[Tables], sizes: list[int], state: TournamentState, rng: Random
) -> list[Tables]:
    """Add rounds until every pair has met, which few fields manage in the fewest rounds.

    It stops once a round adds no new pair, as when the only pairs left are kept apart.
    """
    players = state.to_seat
    while len(plan) < MAX_ROUNDS and (met := len(meetings(plan))) < comb(len(players), 2):
        longer = plan + plan_meetings(players, sizes, 1, plan, state.apart, rng)
        if len(meetings(longer)) == met:
            break
        plan = longer
    return plan


def _as_sets(tables: Tables) -> set[frozenset[int]]:
    return {frozenset(table) for table in tables}


def _is_plan_valid(ahead: list[Tables], state: TournamentState) -> bool:
    if {player for table in ahead[0] for player in table} != state.available:
        return False
    if state.rounds and _as_sets(state.seatings[-1]) != _as_sets(state.plan[len(state.rounds) - 1]):
        return False  # the organizer swapped two players
    return not any({*pair} <= {*table} for pair in state.apart for table in ahead[0])
