"""Takes the locks, in the right order, for changing a player in all their tournaments at once."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from banks import ledger
from tournaments.entries import registration
from tournaments.models import Tournament, WaitingListEntry


def lock_tournaments_of(player: Player, *also: QuerySet[Any]) -> list[Tournament]:
    """Lock the player's tournaments, the rows of `also` and the player. Return the tournaments."""
    while (
        held := _lock_up_to_the_player(player, [registration.tournaments_of(player), *also])
    ) is None:
        pass
    return held[0]


def lock_wallets(player: Player, tournaments: Iterable[Tournament]) -> None:
    """Lock the player's wallet, and the wallets of everybody who might get their place."""
    waiting = WaitingListEntry.objects.filter(tournament__in=tournaments).values_list(
        "player__wallet", flat=True
    )
    ledger.lock([player.wallet_id, *waiting])


@transaction.atomic
def _lock_up_to_the_player(player: Player, wanted: list[QuerySet[Any]]) -> list[list[Any]] | None:
    """Lock the wanted rows and then the player, and return the rows.

    If the player has joined something meanwhile, it is too late to lock that in order. Then the
    locks are released and the result is None, so that the caller tries again.
    """
    held = [list(rows.select_for_update(no_key=True)) for rows in wanted]
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    has_all = held == [list(rows.all()) for rows in wanted]
    transaction.set_rollback(not has_all)
    return held if has_all else None
