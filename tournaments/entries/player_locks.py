"""What must be held, in the order of locks, to change a player in all their events at once."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from banks import ledger
from tournaments.entries import registration
from tournaments.models import Tournament, WaitingListEntry


def lock_tournaments_of(player: Player, *also: QuerySet[Any]) -> list[Tournament]:
    """Their events, which it returns, then the rows of `also`, then the player."""
    while (
        held := _lock_up_to_the_player(player, [registration.tournaments_of(player), *also])
    ) is None:
        pass
    return held[0]


def lock_wallets(player: Player, events: Iterable[Tournament]) -> None:
    """Theirs, and those of all who might get a place that they give up."""
    waiting = WaitingListEntry.objects.filter(tournament__in=events).values_list(
        "player__wallet", flat=True
    )
    ledger.lock([player.wallet_id, *waiting])


@transaction.atomic
def _lock_up_to_the_player(player: Player, wanted: list[QuerySet[Any]]) -> list[list[Any]] | None:
    """None, and holding nothing, if they joined something that it is now too late to lock."""
    held = [list(rows.select_for_update(no_key=True)) for rows in wanted]
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    has_all = held == [list(rows.all()) for rows in wanted]
    transaction.set_rollback(not has_all)
    return held if has_all else None
