"""A table's chat. Whoever has a seat, even sitting out, hears only the other players."""

from collections.abc import Collection, Iterable

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from chat.consumers import ChatConsumer
from chat.hosts import Host
from games.models import Seat, Table


class TableHost(Host):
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
        # A player's "good game" after the close is still a player's.
        counts = Q(left_at=None) | Q(table__closed_at__isnull=False)
        return not Seat.objects.filter(counts, table=subject, player=player_id).exists()


TABLE_HOST = TableHost()


class TableChatConsumer(ChatConsumer):
    host = TABLE_HOST
