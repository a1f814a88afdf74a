"""Recomputes every balance from the transfers."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F

from banks import triggers
from banks.models import Account, Posting, Transfer


def problems() -> Iterator[str]:
    for name in triggers.missing():
        yield f"the append-only trigger {name} is missing; `gorbclub migrate` puts it back"
    for posting in Posting.objects.filter(transfers=None).iterator():
        yield f"posting {posting.key} has no transfers"
    for transfer in Transfer.objects.exclude(source__currency=F("destination__currency")):
        yield f"transfer {transfer.pk} mixes two kinds of chips"

    totals: Counter[int] = Counter()
    # One bad row makes all later running balances wrong, and only the first is worth telling.
    astray: set[int] = set()
    for transfer in Transfer.objects.order_by("pk").iterator():
        for account, change, stored in (
            (transfer.source_id, -transfer.amount, transfer.source_balance),
            (transfer.destination_id, transfer.amount, transfer.destination_balance),
        ):
            totals[account] += change
            if totals[account] != stored and account not in astray:
                astray.add(account)
                yield (
                    f"transfer {transfer.pk} leaves account {account} with {stored},"
                    f" but its history adds up to {totals[account]}"
                )
            if not totals[account]:
                del totals[account]  # most accounts are spent stacks; this keeps memory small

    for account, balance in Account.objects.values_list("pk", "balance").iterator():
        if balance != totals[account]:
            yield f"account {account} holds {balance}, but its history adds up to {totals[account]}"
