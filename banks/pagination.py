"""Pages of the ledger, found by seeking from a transfer. Nothing is counted or skipped over."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from banks.models import UNINDEXED_REASONS, Posting, Transfer


class Cursor(NamedTuple):
    """Where to read from, and which way."""

    transfer: int | None = None
    """It is left out. With none, the reading starts at an end."""
    forwards: bool = False

    @property
    def sign(self) -> str:
        return "" if self.forwards else "-"

    def past(self, column: str, value: int | None, or_at: bool = False) -> Q:
        lookup = ("gt" if self.forwards else "lt") + "e" * or_at
        return Q() if value is None else Q((f"{column}__{lookup}", value))


@dataclass(frozen=True)
class TransferSelection:
    transfers: QuerySet[Transfer] = field(default_factory=Transfer.objects.all)
    accounts: list[int] | QuerySet[Any, Any] | None = None
    """Only the transfers into or out of these."""
    reason: str = ""

    def ids(self, mark: Cursor, count: int) -> list[int]:
        """The next few, the nearest first."""
        if self.reason and self.reason not in UNINDEXED_REASONS and self.accounts is None:
            return self._by_reason(mark, count)
        rows = self.transfers.filter(mark.past("pk", mark.transfer)).order_by(f"{mark.sign}pk")
        if self.reason:
            # Not a join, which would let the database start from every posting of the reason.
            posting = Posting.objects.filter(pk=OuterRef("posting"), reason=self.reason)
            rows = rows.filter(Exists(posting))
        ids = rows.values_list("pk", flat=True)
        if self.accounts is None:
            return list(ids[:count])
        # Each side has an index in order. Asked for both at once, a database sorts all of them.
        sides = ids.filter(source__in=self.accounts), ids.filter(destination__in=self.accounts)
        found = {pk for side in sides for pk in side[:count]}
        return sorted(found, reverse=not mark.forwards)[:count]

    def _by_reason(self, mark: Cursor, count: int) -> list[int]:
        """In the order of the postings, which only overlapping transactions make any different."""
        marked = Transfer.objects.filter(pk=mark.transfer or 0)
        start = marked.values_list("posting", flat=True).first()
        same = Q(posting=start) if start else Q()
        rows = self.transfers.filter(~same | mark.past("pk", mark.transfer))
        postings = Posting.objects.filter(
            mark.past("pk", start, or_at=True),
            Exists(rows.filter(posting=OuterRef("pk"))),
            reason=self.reason,
        )
        nearest = list(postings.order_by(f"{mark.sign}pk").values_list("pk", flat=True)[:count])
        found = rows.filter(posting__in=nearest).order_by(f"{mark.sign}posting", f"{mark.sign}pk")
        return list(found.values_list("pk", flat=True)[:count])
