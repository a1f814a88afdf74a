"""Signal receivers of the control room."""

from django.dispatch import receiver

from accounts import notices
from games.lifecycle import substitutes
from games.models import Seat
from tournaments.control_room.notices import NOT_NEEDED
from tournaments.models import Match


@receiver(substitutes.not_needed)
def notify_substitute_not_needed(seat: Seat, **_signal: object) -> None:
    """Tell the player and their substitute that the chair had no hand left to play."""
    match = Match.ever_drawn.select_related("round__tournament").get(table=seat.table_id)
    tournament, both = match.round.tournament, filter(None, [seat.player_id, seat.replaced_by_id])
    facts = {"name": tournament.name, "number": match.number}
    notices.send(NOT_NEEDED, both, str(seat.pk), tournament.get_absolute_url(), **facts)
