"""Finds the player, table or tournament that owns an account. The ledger itself has no names."""

from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet

from banks.models import Account, Transfer
from games.models import Table
from tournaments.models import Tournament

_OWNERS = ("player", "tournament", "table", "seat__player", "seat__table")


def with_owners(transfers: QuerySet[Transfer]) -> QuerySet[Transfer]:
    paths = [f"{side}__{owner}" for side in ("source", "destination") for owner in _OWNERS]
    return transfers.select_related("posting", *paths)


def place_of(account: Account) -> Tournament | Table | None:
    """The tournament or table where chips in this account are at stake."""
    seat = getattr(account, "seat", None) if account.kind == Account.Kind.STACK else None
    owner = seat.table if seat else owner_of(account)
    return owner if isinstance(owner, Tournament | Table) else None


def owner_of(account: Account) -> Model | None:
    """A mint has no owner, nor do the accounts of a deleted guest's games."""
    with suppress(ObjectDoesNotExist):
        match account.kind:
            case Account.Kind.WALLET:
                return account.player
            case Account.Kind.POOL:
                return account.tournament
            case Account.Kind.STACK:
                return account.seat.player
            case Account.Kind.BANK:
                return account.table
    return None


def table_label(table_id: int) -> str:
    """Uses the id, because the code would let a reader into an unlisted table."""
    return f"#{table_id}"
