from tournaments.models.bulk_actions import BulkAction
from tournaments.models.entries import Entry, KeptApart, WaitingListEntry
from tournaments.models.imports import Recount, ResultsImport
from tournaments.models.presets import ClubPreset
from tournaments.models.ratings import Rating, RatingChange, RatingList
from tournaments.models.rounds import Match, Placing, Round, current_matches
from tournaments.models.rulings import Call, Ruling
from tournaments.models.scorecards import Scorecard
from tournaments.models.seasons import FinalRow, Season
from tournaments.models.series import Series
from tournaments.models.terms import TournamentSettings
from tournaments.models.tournaments import Alarm, Announcement, PendingNews, Plan, Tournament

__all__ = [
    "Alarm",
    "Announcement",
    "BulkAction",
    "Call",
    "ClubPreset",
    "Entry",
    "FinalRow",
    "KeptApart",
    "Match",
    "PendingNews",
    "Placing",
    "Plan",
    "Rating",
    "RatingChange",
    "RatingList",
    "Recount",
    "ResultsImport",
    "Round",
    "Ruling",
    "Scorecard",
    "Season",
    "Series",
    "Tournament",
    "TournamentSettings",
    "WaitingListEntry",
    "current_matches",
]
