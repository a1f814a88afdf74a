from collections.abc import Iterator
from dataclasses import replace
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, Objection, gettext_noop
from tournaments.formats.event import Draw, Event, Shape
from tournaments.formats.seating import Tables
from tournaments.formats.seating.planning import plan_meetings
from tournaments.formats.seating.sizes import table_sizes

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

    def draw(self, event: Event, rng: Random) -> Draw | None:
        players, played = event.to_seat, len(event.rounds)
        if len(players) < MIN_PLAYERS:
            return None
        ahead = self.rounds_ahead(event)
        if not ahead or not _suits(ahead, event):
            sizes = table_sizes(len(players), event.shape.table_size, event.shape.no_larger)
            rounds = self.length(event) - played
            ahead = plan_meetings(players, sizes, rounds, event.seatings, event.apart, rng, ahead)
        return Draw.of(ahead[0], plan=event.seatings + ahead)

    def rounds_ahead(self, event: Event) -> list[Tables]:
        return list(event.plan or ())[len(event.rounds) :]

    def length(self, event: Event) -> int:
        """Unless the organizer chose, as many as could let everybody meet."""
        if event.plan:
            return len(event.plan)
        players = max(MIN_PLAYERS, len(event.available))
        sizes = table_sizes(players, event.shape.table_size, event.shape.no_larger)
        met_in_a_round = sum(size * (size - 1) for size in sizes)
        enough = -(-players * (players - 1) // met_in_a_round)
        return event.shape.round_count or min(enough, MOST_ROUNDS)

    def objections(self, shape: Shape) -> Iterator[Objection]:
        return super().objections(replace(shape, round_count=shape.round_count or MOST_ROUNDS))


def _suits(ahead: list[Tables], event: Event) -> bool:
    if {player for table in ahead[0] for player in table} != event.available:
        return False
    return not any({*pair} <= {*table} for pair in event.apart for table in ahead[0])
