"""Who is at a table's screen: clocks stop when all its people drop; watchers are counted."""

from collections import defaultdict
from collections.abc import Collection

from games import clocks
from games.changes import changing, topic
from games.live import LiveTable
from games.models import Seat
from realtime import presence


def present(live: LiveTable) -> list[Seat]:
    sockets = presence.on(topic(live.table.pk))
    return [seat for seat in live.seated if sockets[seat.player_id]]


def arrived(table_id: int) -> None:
    """A seated player's socket has opened."""
    with changing(table_id) as live:
        clocks.resume(live)


def dropped(table_id: int) -> None:
    """A seated player's socket has closed."""
    with changing(table_id) as live:
        awake = [seat for seat in live.people if not (seat.is_away or seat.sat_out_at)]
        if awake and not present(live):
            clocks.stop(live)


def watching(table_ids: Collection[int]) -> dict[int, int]:
    """Spectators at each table. A member counts once, however many tabs they have open."""
    seated = defaultdict(set)
    seats = Seat.objects.filter(table__in=table_ids, left_at=None)
    for table_id, player_id in seats.values_list("table", "player"):
        seated[table_id].add(player_id)
    everywhere = presence.on_each([topic(table_id) for table_id in table_ids])
    counts = {}
    for table_id in table_ids:
        sockets = everywhere[topic(table_id)]
        counts[table_id] = sockets.pop(presence.ANONYMOUS, 0) + len(
            sockets.keys() - seated[table_id]
        )
    return counts
