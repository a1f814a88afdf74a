"""A member's wallet and total at a casual table. No view has them: a wallet changes on its own."""

from typing import NamedTuple

from django.db.models import F, Q, Sum

from accounts.models import Player
from banks import ledger
from games.models import Seat, Table


class OwnChips(NamedTuple):
    wallet: int
    net: int | None
    """Won or lost over the stays that have ended. None before the first has."""
    bots_net: int | None
    """The same for the bots that the member paid for."""


def own_chips(table_id: int, player: Player) -> OwnChips:
    ended = Seat.objects.filter(
        table=table_id, table__kind=Table.Kind.CASUAL, left_at__isnull=False
    )
    won = F("final_stack") - F("bought")
    nets = ended.aggregate(
        net=Sum(won, filter=Q(player=player)), bots_net=Sum(won, filter=Q(backer=player))
    )
    return OwnChips(ledger.balance(player.wallet_id), **nets)
