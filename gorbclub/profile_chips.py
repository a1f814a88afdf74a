"""A player's chips over time. Those taken to a casual table count until the player leaves it."""

from collections import Counter
from datetime import datetime
from heapq import merge
from itertools import product
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, When

from accounts.models import Player
from banks.browsing import Mark, Selection
from banks.models import Transfer
from games.models import Seat, Table
from gorbclub.profile_chart import Point

MOST_TRANSFERS = 2000
"""A longer history is shown from this far back."""


class _Event(NamedTuple):
    at: datetime
    source: int
    destination: int
    amount: int
    balance: int | None
    """The wallet's, afterwards. None if the wallet had no part in it."""


def _staked_since(player: Player, moment: datetime) -> QuerySet[Seat]:
    """The casual seats whose chips were theirs: their own, and those of bots that they added."""
    whose = Q(backer=player), Q(player=player, backer=None)
    when = Q(left_at=None), Q(left_at__gte=moment)
    # Multiplied out, so that each of the four is a stretch of an index.
    stays = Q(*(one & other for one, other in product(whose, when)), _connector=Q.OR)
    return Seat.objects.filter(stays, table__kind=Table.Kind.CASUAL)


def chips_over_time(player: Player) -> list[Point]:
    """A point for each change, the oldest first."""
    wallet = player.wallet_id
    transfers = _latest_transfers(wallet)
    if not transfers:
        return []
    stays = _staked_since(player, transfers[0].at).order_by("left_at")
    seats: list[Any] = list(stays.values_list("stack_id", "bought", "left_at", named=True))

    # What was already at a table when this stretch of history began.
    at_tables = Counter({seat.stack_id: seat.bought for seat in seats})
    for transfer in transfers:
        if transfer.destination in at_tables:
            at_tables[transfer.destination] -= transfer.amount
    # A stack that was lost whole sends nothing back, so the ledger does not mark its end.
    returned = {transfer.source for transfer in transfers}
    losses = [
        _Event(seat.left_at, seat.stack_id, wallet, 0, None)
        for seat in seats
        if seat.left_at and seat.stack_id not in returned
    ]

    points: list[Point] = []
    in_wallet, staked = 0, at_tables.total()
    for event in merge(transfers, losses, key=lambda each: each.at):
        if event.balance is not None:
            in_wallet = event.balance
        if event.destination in at_tables:
            at_tables[event.destination] += event.amount
            staked += event.amount
        staked -= at_tables.pop(event.source, 0)
        chips = in_wallet + staked
        if not points or chips != points[-1].amount:
            points.append(Point(event.at, chips))
    return points


def _latest_transfers(wallet: int) -> list[_Event]:
    first = min(Selection(accounts=[wallet]).ids(Mark(), MOST_TRANSFERS), default=0)
    sides = Q(source=wallet, pk__gte=first) | Q(destination=wallet, pk__gte=first)
    balance = Case(When(source=wallet, then="source_balance"), default="destination_balance")
    rows = Transfer.objects.filter(sides).values_list(
        "pk", "posting__created_at", "source", "destination", "amount", balance
    )
    return [_Event(*row[1:]) for row in sorted(rows)]
