from tournaments.models.entries import Entry, KeptApart, Ruling, Waiter
from tournaments.models.ratings import Rating, RatingChange, RatingList
from tournaments.models.rounds import Match, Placing, Round
from tournaments.models.seasons import FinalRow, Season
from tournaments.models.series import Series
from tournaments.models.terms import Terms
from tournaments.models.tournaments import Tournament

__all__ = [
    "Entry",
    "FinalRow",
    "KeptApart",
    "Match",
    "Placing",
    "Rating",
    "RatingChange",
    "RatingList",
    "Round",
    "Ruling",
    "Season",
    "Series",
    "Terms",
    "Tournament",
    "Waiter",
]
