"""The seat that a player holds now, and the pushes that tell open pages when seats change."""

from collections.abc import Collection
from functools import cache, partial

from django.db.models import Max, Q, QuerySet

from accounts.models import Player
from core.sockets.layer import Message
from core.sockets.messages import changed_push, encode
from core.sockets.push import publish, publish_later
from games.models import Seat, Table

LOBBY_TOPIC = "lobby"
MEMBERS_TOPIC = "members"
"""The topic on which every member with a page open is present."""


def topic(player_id: int) -> str:
    return f"player.{player_id}"


def current_seat(player_id: int) -> Seat | None:
    return _held().filter(player=player_id).select_related("table").last()


def has_a_chair(player_id: int) -> bool:
    """Return whether the player has a seat now, or will as a substitute from the next deal."""
    return _held().filter(Q(player=player_id) | Q(replaced_by=player_id)).exists()


def has_been_dealt_to(player_id: int) -> bool:
    return _held().filter(player=player_id, table__hands__isnull=False).exists()


def messages_for(player_ids: Collection[int]) -> dict[int, Message]:
    """Return the `seat` message for each player, by player id."""
    seats = _held().filter(player__in=player_ids).order_by("pk")
    rows = seats.values_list("player", "pk", "table__code", "table__kind")
    latest = {player_id: seat for player_id, *seat in rows}
    return {player_id: _seat_message(*latest.get(player_id, ())) for player_id in player_ids}


def _seat_message(seat_id: int = 0, code: str | None = None, kind: str | None = None) -> Message:
    """The message's version is the seat's id, or 0 for no seat."""
    return {"text": encode({"type": "seat", "version": seat_id, "table": code, "kind": kind})}


def versions(player_ids: Collection[int]) -> dict[int, int]:
    seats = _held().filter(player__in=player_ids)
    return dict(seats.values_list("player").annotate(Max("pk")))


def _held() -> QuerySet[Seat]:
    """Occupied seats, except at practice tables, where nobody is kept waiting for the player."""
    return Seat.objects.filter(left_at=None).exclude(table__kind=Table.Kind.PRACTICE)


def push_taken(seats: Collection[Seat]) -> None:
    """Tell players of seats that they have just taken. Those are the latest, so nothing is read."""
    for seat in seats:
        if not seat.player.is_house_bot and seat.table.kind != Table.Kind.PRACTICE:
            message = partial(_seat_message, seat.pk, seat.table.code, seat.table.kind)
            publish_later(topic(seat.player_id), message)


def push_current(*players: Player) -> None:
    """Tell players which seat they now have. One query serves them all."""
    ids = [player.pk for player in players if not player.is_house_bot]
    messages = cache(partial(messages_for, ids))

    def message(player_id: int) -> Message:
        return messages()[player_id]

    for player_id in ids:
        publish_later(topic(player_id), partial(message, player_id))


def refresh_lobby() -> None:
    """Tell open lobbies to reload their tables. Heartbeats would too, a few seconds later."""
    publish(LOBBY_TOPIC, **changed_push(0))
