"""Frees those called to a tournament. The clock finishes any hand that they are in."""

from accounts.models import Player
from games.engine import clocks
from games.engine.changes import changing
from games.models import Seat, Table


def stand_up(players: list[Player]) -> None:
    """It moves no chips, which the tables do by themselves, so it locks nothing but tables."""
    called = [player for player in players if not player.is_house_bot]  # which can play at both
    seats = Seat.objects.filter(player__in=called, left_at=None)
    elsewhere = seats.exclude(table__kind=Table.Kind.MATCH).order_by("table")
    for table_id, player_id in elsewhere.values_list("table", "player"):
        with changing(table_id) as live:
            for seat in live.seated:
                if seat.player_id == player_id and not live.table.closed_at:
                    seat.is_leaving = True
                    clocks.send_away(live, seat)
                    if live.table.idle_since:
                        live.table.due_at = live.now
