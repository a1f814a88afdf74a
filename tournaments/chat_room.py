"""An event's chat. It is shut to an entrant until their table of the round has closed.

Everybody else in it is a spectator of that table, and may already have played the same deals.
"""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext_lazy as _

from chat.consumers import ChatConsumer
from chat.hosts import Host
from games.models import Seat
from tournaments.models import Tournament

_EVENT = "table__match__round__tournament"


class EventHost(Host):
    kind = "event"
    label = _("Tournament")
    players_talk = False

    def find(self, address: str) -> int | None:
        return Tournament.objects.filter(pk=int(address)).values_list("pk", flat=True).first()

    def in_play(self, subjects: Collection[int]) -> Iterable[tuple[int, int]]:
        seats = Seat.objects.filter(table__match__round__tournament__in=subjects, left_at=None)
        return seats.values_list(_EVENT, "player")

    def played_by(self, player_id: int) -> Iterable[int]:
        seats = Seat.objects.filter(player=player_id, left_at=None, table__match__isnull=False)
        return seats.values_list(_EVENT, flat=True)


class EventChatConsumer(ChatConsumer):
    host = EventHost()
