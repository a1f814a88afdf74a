"""Transfers as plain tuples, for checks that read millions of them."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from banks.models import Transfer
from core.db.batches import batches

_ACCOUNTS_PER_QUERY = 500


class Movement(NamedTuple):
    """A transfer, with the key and the reason of its posting."""

    pk: int
    key: str
    reason: str
    source_id: int
    destination_id: int
    amount: int
    source_balance: int
    destination_balance: int

    def balance_of(self, account: int) -> int:
        return self.source_balance if account == self.source_id else self.destination_balance


def by_account(accounts: Collection[int]) -> defaultdict[int, list[Movement]]:
    """The transfers into and out of each of these accounts, oldest first."""
    rows = Transfer.objects.values_list(
        "pk", "posting__key", "posting__reason", *Movement._fields[3:]
    )
    found: defaultdict[int, list[Movement]] = defaultdict(list)
    for batch in batches(accounts, _ACCOUNTS_PER_QUERY):
        for each in map(Movement._make, rows.filter(source__in=batch)):
            found[each.source_id].append(each)
        for each in map(Movement._make, rows.filter(destination__in=batch)):
            found[each.destination_id].append(each)
    for movements in found.values():
        movements.sort()
    return found
