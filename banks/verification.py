"""The ledger's checks for `verify`, which recompute every balance from the transfers."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F

from banks import triggers
from banks.models import Account, Posting, Transfer
from core.db.batches import ProgressCallback, no_progress, track_progress


def problems(advance: ProgressCallback = no_progress) -> Iterator[str]:
    """Yield a sentence for each problem. Progress is reported in transfers."""
    for name in triggers.missing():
        yield f"the append-only trigger {name} is missing; `gorbclub migrate` puts it back"
    for posting in Posting.objects.filter(transfers=None).iterator():
        yield f"posting {posting.key} has no transfers"
    mixed = Transfer.objects.exclude(source__currency=F("destination__currency"))
    for pk in mixed.values_list("pk", flat=True).iterator():
        yield f"transfer {pk} mixes two kinds of chips"

    totals: Counter[int] = Counter()
    # One bad row makes an account's later running balances wrong, so only the first is reported.
    reported: set[int] = set()
    transfers = Transfer.objects.order_by("pk").values_list(
        "pk", "amount", "source", "source_balance", "destination", "destination_balance"
    )
    for pk, amount, payer, left, payee, reached in track_progress(
        transfers.iterator(), advance, 1000
    ):
        for account, change, stored in ((payer, -amount, left), (payee, amount, reached)):
            # Most accounts are emptied stacks, so dropping zero totals keeps memory small.
            if total := totals.pop(account, 0) + change:
                totals[account] = total
            if total != stored and account not in reported:
                reported.add(account)
                yield (
                    f"transfer {pk} leaves account {account} with {stored},"
                    f" but its history adds up to {total}"
                )

    for account, balance in Account.objects.values_list("pk", "balance").iterator():
        if balance != totals[account]:
            yield f"account {account} holds {balance}, but its history adds up to {totals[account]}"
