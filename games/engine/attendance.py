"""Who is at a table's screen: clocks stop when all its people drop; watchers are counted."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from core.sockets import presence
from games.engine import clocks
from games.engine.changes import step, topic
from games.engine.live import LiveTable
from games.models import Seat, Table


def present(live: LiveTable) -> list[Seat]:
    at = topic(live.table.pk)
    sockets, asked = (
        presence.sockets_on(at),
        presence.recent_requests((at, s.player_id) for s in live.people),
    )
    return [s for s in live.seated if sockets[s.player_id] or (at, s.player_id) in asked]


def note_request(table_id: int, player_id: int) -> None:
    """A program that plays with no socket is at its table for as long as it keeps asking."""
    presence.record_request(topic(table_id), player_id)


def note_visit(live: LiveTable, player_id: int) -> bool:
    """Note the request if they sit here. Returns whether the table waits to hear `mark_arrived`."""
    own = [seat for seat in live.seated if seat.player_id == player_id]
    if not own or live.table.closed_at:
        return False
    note_request(live.table.pk, player_id)
    is_undealt = live.table.kind == Table.Kind.PRACTICE and not live.hand
    return live.table.deserted_at is not None or own[0] in live.awaited or is_undealt


@step()
def mark_arrived(live: LiveTable, *player_ids: int | None) -> None:
    """These seated players' sockets have opened."""
    clocks.resume(live)
    for player_id in player_ids:
        stop_awaiting(live, player_id)
    clocks.deal_practice_sooner(live, clocks.CONTRIBUTION_WAIT_MS)


def stop_awaiting(live: LiveTable, player_id: int | None) -> None:
    table = live.table
    for seat in live.awaited:
        if seat.player_id == player_id and table.due_at:
            seat.has_arrived, live.changed = True, True
            wait_ms = clocks.wait_for_first_deal(table, live.seated)
            table.due_at = min(table.due_at, live.clock_time + wait_ms * clocks.MILLISECOND)


@step()
def handle_disconnect(live: LiveTable) -> None:
    """A seated player's socket has closed."""
    stop_if_deserted(live)


def stop_if_deserted(live: LiveTable) -> None:
    awake = [seat for seat in live.people if not (seat.is_away or seat.sat_out_at)]
    if awake and not present(live):
        clocks.stop(live)


class Audience(NamedTuple):
    watching: int
    """Spectators. A member counts once, however many tabs they have open."""
    offline: list[int]
    """Seated people with no socket at the table and no recent request, by player id."""


def audiences(table_ids: Collection[int]) -> dict[int, Audience]:
    seated: dict[int, set[int]] = defaultdict(set)
    # Those who sat at a table when it closed are looking at their own results, not watching.
    seats = Seat.objects.filter(Q(left_at=None) | Q(place__isnull=False), table__in=table_ids)
    people = seats.exclude(player__kind=Player.Kind.BOT)
    for table_id, player_id in people.values_list("table", "player"):
        seated[table_id].add(player_id)
    everywhere = presence.sockets_on_each([topic(table_id) for table_id in table_ids])
    asked = presence.recent_requests(
        (topic(pk), each) for pk in seated for each in seated[pk] - everywhere[topic(pk)].keys()
    )
    found = {}
    for table_id in table_ids:
        sockets, players = everywhere[topic(table_id)], seated[table_id]
        watching = sockets.pop(presence.ANONYMOUS, 0) + len(sockets.keys() - players)
        offline = [p for p in players - sockets.keys() if (topic(table_id), p) not in asked]
        found[table_id] = Audience(watching, sorted(offline))
    return found
