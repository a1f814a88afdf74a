"""Tells a player's open pages which table is waiting for them."""

from collections.abc import Collection
from functools import cache, partial

from django.db.models import Max, Q, QuerySet

from accounts.models import Player
from core.sockets.layer import Message
from core.sockets.messages import changed_push, encode
from core.sockets.push import publish, publish_later
from games.models import Seat, Table

MEMBERS_TOPIC = "members"
"""The topic on which every member with a page open is present."""


def topic(player_id: int) -> str:
    return f"player.{player_id}"


def current_seat(player_id: int) -> Seat | None:
    return _held().filter(player=player_id).select_related("table").last()


def has_a_chair(player_id: int) -> bool:
    """Now, or as a substitute from the next deal."""
    return _held().filter(Q(player=player_id) | Q(replaced_by=player_id)).exists()


def has_been_dealt_to(player_id: int) -> bool:
    return _held().filter(player=player_id, table__hands__isnull=False).exists()


def messages_for(player_ids: Collection[int]) -> dict[int, Message]:
    seats = _held().filter(player__in=player_ids).order_by("pk")
    rows = seats.values_list("player", "pk", "table__code", "table__kind")
    latest = {player_id: call for player_id, *call in rows}
    return {player_id: _call_to(*latest.get(player_id, ())) for player_id in player_ids}


def _call_to(seat_id: int = 0, code: str | None = None, kind: str | None = None) -> Message:
    """The version of a call is the id of the seat, or 0 with none."""
    return {"text": encode({"type": "seat", "version": seat_id, "table": code, "kind": kind})}


def versions(player_ids: Collection[int]) -> dict[int, int]:
    seats = _held().filter(player__in=player_ids)
    return dict(seats.values_list("player").annotate(Max("pk")))


def _held() -> QuerySet[Seat]:
    """Nobody is kept waiting at a practice table, so it calls nobody."""
    return Seat.objects.filter(left_at=None).exclude(table__kind=Table.Kind.PRACTICE)


def push_taken(seats: Collection[Seat]) -> None:
    """A seat just taken is the player's latest, so there is nothing to look up."""
    for seat in seats:
        if not seat.player.is_house_bot and seat.table.kind != Table.Kind.PRACTICE:
            call = partial(_call_to, seat.pk, seat.table.code, seat.table.kind)
            publish_later(topic(seat.player_id), call)


def push_current(*players: Player) -> None:
    """One query serves them all, since a round's tables may close together."""
    ids = [player.pk for player in players if not player.is_house_bot]
    messages = cache(partial(messages_for, ids))

    def message(player_id: int) -> Message:
        return messages()[player_id]

    for player_id in ids:
        publish_later(topic(player_id), partial(message, player_id))


# MERGED: Tells open lobbies to look again. Heartbeats would too, a few seconds later.

LOBBY_TOPIC = "lobby"


def refresh_lobby() -> None:
    publish(LOBBY_TOPIC, **changed_push(0))
