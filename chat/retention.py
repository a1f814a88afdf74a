"""Erases chat for good: the lines of a member who has left the club, and old lines."""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.db.models import Q, QuerySet

from chat import rooms
from chat.models import Line, Mute, Report, Room
from chat.policies import RoomPolicy


@transaction.atomic
def erase_player(
    policies: Mapping[str, RoomPolicy],
    player_id: int,
    naming: QuerySet[Line],
    reword: Callable[[QuerySet[Line]], None],
) -> None:
    """Erase a player's lines and mutes.

    `naming` is the other lines that mention the player, and `reword` removes the name from them.
    """
    own = Line.objects.filter(author=player_id)
    touched = Q(pk__in=own.values("room")) | Q(pk__in=naming.values("room"))
    for room in Room.objects.filter(touched).select_for_update(no_key=True).order_by("pk"):
        rooms.save_and_publish(policies[room.kind], room)
    own.update(text="", reaction="", is_removed=True)
    reports = Report.objects.filter(line__author=player_id, status=Report.Status.OPEN)
    reports.update(status=Report.Status.REMOVED)
    reword(naming)
    Mute.objects.filter(Q(listener=player_id) | Q(muted=player_id)).delete()


@transaction.atomic
def delete_lines(lines: QuerySet[Line]) -> None:
    """Delete lines with their decided reports. An open report raises `ProtectedError`."""
    rooms.mark_changed(Room.objects.filter(pk__in=lines.values("room")))
    Report.objects.filter(line__in=lines).exclude(status=Report.Status.OPEN).delete()
    lines.delete()
