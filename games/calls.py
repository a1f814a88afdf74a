"""Tells a player's open pages which table is waiting for them."""

from collections.abc import Collection

from django.db.models import Max

from accounts.models import Player
from games.models import Seat
from realtime.consumer import encode
from realtime.layer import Message
from realtime.push import publish_later


def topic(player_id: int) -> str:
    return f"player.{player_id}"


def current_seat(player_id: int) -> Seat | None:
    seats = Seat.objects.filter(player=player_id, left_at=None)
    return seats.select_related("table").order_by("pk").last()


def call_for(player_id: int) -> Message:
    """The version of a call is the id of the seat, or 0 with none."""
    seat = current_seat(player_id)
    call = {"version": seat.pk if seat else 0, "url": seat and seat.table.get_absolute_url()}
    return {"text": encode({"type": "seat", **call})}


def versions(player_ids: Collection[int]) -> dict[int, int]:
    seats = Seat.objects.filter(player__in=player_ids, left_at=None)
    return dict(seats.values_list("player").annotate(Max("pk")))


def announce(player: Player) -> None:
    if not player.is_bot:
        publish_later(topic(player.pk), lambda: call_for(player.pk))
