"""A player's chips over time. Those taken to a casual table count until the player leaves it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from heapq import merge
from itertools import product, takewhile
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, When

from accounts.models import Player
from banks.models import Transfer
from games.models import Seat, Table
from gorbclub.models import Career
from gorbclub.web.profiles.chart import Point
from tournaments.models import RatingChange

MAX_TRANSFERS = 2000
"""A longer history is shown from this far back."""


class _Event(NamedTuple):
    at: datetime
    stack: int | None
    """The casual stack that the chips went to or came from, if any."""
    staked: int = 0
    """What went to it. With nothing, the stay is over."""
    transfer: int | None = None
    """None for a stack that was lost whole."""
    balance: int = 0
    """The wallet's, after the transfer."""


@dataclass
class _Course:
    """The history up to some moment, with what is needed to go on from there."""

    last_transfer: int = 0
    in_wallet: int = 0
    at_tables: dict[int, int] = field(default_factory=dict)
    """By stack."""
    steps: list[tuple[datetime, int, bool]] = field(default_factory=list)
    """The time, the chips, and whether it was a transfer."""

    def follow(self, events: Iterable[_Event]) -> None:
        for at, stack, staked, transfer, balance in events:
            if transfer:
                self.last_transfer, self.in_wallet = transfer, balance
            if stack and staked:
                self.at_tables[stack] = self.at_tables.get(stack, 0) + staked
            elif stack:
                self.at_tables.pop(stack, None)
            self.steps.append((at, self.in_wallet + sum(self.at_tables.values()), bool(transfer)))
        transfers = [index for index, (_, _, is_transfer) in enumerate(self.steps) if is_transfer]
        if len(transfers) > MAX_TRANSFERS:
            del self.steps[: transfers[-MAX_TRANSFERS]]

    def frozen(self) -> dict[str, Any]:
        return vars(self) | {
            "at_tables": [list(each) for each in self.at_tables.items()],
            "steps": [[at.isoformat(), chips, moved] for at, chips, moved in self.steps],
        }

    @classmethod
    def thawed(cls, stored: dict[str, Any]) -> "_Course":
        steps = [(datetime.fromisoformat(at), chips, moved) for at, chips, moved in stored["steps"]]
        return cls(stored["last_transfer"], stored["in_wallet"], dict(stored["at_tables"]), steps)


def chips_over_time(player: Player) -> list[Point]:
    """A point for each change, the oldest first. Only what is newer than their career is read."""
    career = Career.objects.filter(player=player).first()
    course = _Course.thawed(career.chips) if career else _Course()
    course.follow(_events(player, course, career.until if career else None))
    points: list[Point] = []
    for at, chips, _ in course.steps:
        if not points or chips != points[-1].amount:
            points.append(Point(at, chips))
    return points


def chips_until(player: Player, until: datetime) -> dict[str, Any]:
    """For their career to keep. Every table that was opened before then must have closed."""
    course = _Course()
    course.follow(takewhile(lambda event: event.at < until, _events(player, course, None)))
    return course.frozen()


def _events(player: Player, after: _Course, since: datetime | None) -> Iterable[_Event]:
    wallet = player.wallet_id
    transfers = sorted(_transfers(wallet, after.last_transfer))
    stays = dict(_stays(player.pk, since))
    stacks = stays.keys() | after.at_tables.keys()
    moves = []
    for pk, at, source, destination, amount, balance in transfers:
        other, staked = (destination, amount) if source == wallet else (source, 0)
        moves.append(_Event(at, other if other in stacks else None, staked, pk, balance))
    # A stack that was lost whole sends nothing back, so the ledger does not mark its end.
    returned = {move.stack for move in moves if not move.staked}
    losses = [_Event(at, stack) for stack, at in stays.items() if at and stack not in returned]
    return merge(moves, losses, key=lambda event: event.at)


def _transfers(wallet: int, after: int) -> QuerySet[Transfer, Any]:
    sides = Q(source=wallet, pk__gt=after) | Q(destination=wallet, pk__gt=after)
    balance = Case(When(source=wallet, then="source_balance"), default="destination_balance")
    return Transfer.objects.filter(sides).values_list(
        "pk", "posting__created_at", "source", "destination", "amount", balance
    )


def _stays(player: int, since: datetime | None) -> QuerySet[Seat, tuple[int, datetime | None]]:
    """The casual seats whose chips were theirs: their own, and those of bots that they added."""
    whose = Q(backer=player), Q(player=player, backer=None)
    when = (Q(left_at=None), Q(left_at__gte=since)) if since else (Q(),)
    # Multiplied out, so that each is a stretch of an index.
    stays = Q(*(one & other for one, other in product(whose, when)), _connector=Q.OR)
    casual = Seat.objects.filter(stays, table__kind=Table.Kind.CASUAL)
    return casual.order_by("left_at", "pk").values_list("stack", "left_at")


# MERGED: A member's rating over time.


def rating_over_time(player: Player) -> list[Point]:
    """What they came to their first rated tournament with, and then a point for each."""
    changes = RatingChange.objects.filter(entry__player=player)
    rows = changes.order_by("entry__tournament__ended_at", "entry__tournament").values_list(
        "entry__tournament__starts_at", "mu_before", "entry__tournament__ended_at", "mu"
    )
    after = [Point(ended_at, round(mu)) for _, _, ended_at, mu in rows if ended_at]
    if not after:
        return []
    starts_at, mu_before, _, _ = rows[0]
    return [Point(starts_at, round(mu_before)), *after]
