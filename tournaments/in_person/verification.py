"""The check for `verify` that an in-person match has a valid, confirmed scorecard."""

from core.errors import Refusal
from tournaments.models import Match, Tournament


def scorecard_fault(tournament: Tournament, match: Match, players: int) -> str | None:
    card = match.scorecards.exclude(confirmed_by=None).first()
    if card is None:
        return f"{match} has a result that nobody confirmed"
    try:
        card.figures.check(players, tournament.stack)
    except Refusal as refusal:
        return f"{card} is not a possible result ({refusal.code})"
    return None
