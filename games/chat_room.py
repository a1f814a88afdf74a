"""Who may talk and listen in a table's chat.

During play, nobody with a seat hears a spectator, even while sitting out. Visitors can read chat
unless the club is members-only, so a player who signs out in another tab can still read it all.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.consumers import ChatConsumer
from chat.policies import RoomPolicy
from games.models import Seat, Table

HEARD_AFTER_LEAVING = timedelta(minutes=2)
"""How long the players still hear somebody who has left the table."""


class TableRoomPolicy(RoomPolicy):
    kind = "table"
    label = _("Table")
    players_talk = True

    def find(self, address: str) -> int | None:
        tables = Table.objects.filter(code=address).exclude(kind=Table.Kind.PRACTICE)
        return tables.values_list("pk", flat=True).first()

    def in_play(self, subjects: Collection[int]) -> Iterable[tuple[int, int]]:
        # Closing a table empties its seats, and so opens the whole chat to everybody.
        return Seat.objects.filter(table__in=subjects, left_at=None).values_list("table", "player")

    def played_by(self, player_id: int) -> Iterable[int]:
        return Seat.objects.filter(player=player_id, left_at=None).values_list("table", flat=True)

    def hushed(self) -> Iterable[int]:
        return Table.objects.filter(keeps_in_step=True, closed_at=None).values_list("pk", flat=True)

    def is_hushed(self, subject: int) -> bool:
        return Table.objects.filter(pk=subject, keeps_in_step=True, closed_at=None).exists()

    def is_spectator(self, subject: int, player_id: int) -> bool:
        table = Table.objects.get(pk=subject)
        seats = table.seats.filter(player=player_id)
        if table.closed_at:  # a player's "good game" after the close is still a player's
            return not seats.exists()
        if table.keeps_in_step:  # a spectator may know its coming deals from another table
            return not seats.filter(left_at=None).exists()
        if table.idle_since or not table.hands.exists():  # no cards are out to give away
            return False
        recently = timezone.now() - HEARD_AFTER_LEAVING
        return not seats.filter(Q(left_at=None) | Q(left_at__gt=recently)).exists()


TABLE_ROOM_POLICY = TableRoomPolicy()


class TableChatConsumer(ChatConsumer):
    policy = TABLE_ROOM_POLICY
