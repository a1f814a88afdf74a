from tournaments.models.entries import Entry, KeptApart, Ruling, Waiter
from tournaments.models.rounds import Match, Placing, Round
from tournaments.models.terms import Terms
from tournaments.models.tournaments import Tournament

__all__ = [
    "Entry",
    "KeptApart",
    "Match",
    "Placing",
    "Round",
    "Ruling",
    "Terms",
    "Tournament",
    "Waiter",
]
