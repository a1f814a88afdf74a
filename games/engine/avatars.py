"""Shows a player's new picture at the tables where they sit."""

from games.engine.changes import changing
from games.models import Seat


def redraw(player_id: int) -> None:
    """Call this after the commit, since a table is locked before a player."""
    held = Seat.objects.filter(player=player_id, left_at=None, table__closed_at=None)
    for table_id in list(held.values_list("table", flat=True)):
        with changing(table_id) as live:
            for seat in live.seated:
                if seat.player_id == player_id:
                    seat.player.refresh_from_db(fields=["face", "photo_digest"])
            live.changed, live.encoded_view = True, None
