"""Cursor pagination for the ledger, which is too long for COUNT or OFFSET."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from banks.models import UNINDEXED_REASONS, Posting, Transfer


class Cursor(NamedTuple):
    """Where a page starts, and in which direction it runs."""

    transfer: int | None = None
    """The id of the transfer just before the page. With None, the page starts at either end."""
    forwards: bool = False

    def order(self, column: str) -> str:
        """The argument for `order_by` that sorts by `column` in this direction."""
        return column if self.forwards else f"-{column}"

    def past(self, column: str, value: int | None, inclusive: bool = False) -> Q:
        """A filter for the rows whose `column` lies beyond `value` in this direction."""
        lookup = ("gt" if self.forwards else "lt") + "e" * inclusive
        return Q() if value is None else Q((f"{column}__{lookup}", value))


@dataclass(frozen=True)
class TransferSelection:
    """The transfers to page through."""

    transfers: QuerySet[Transfer] = field(default_factory=Transfer.objects.all)
    accounts: list[int] | QuerySet[Any, Any] | None = None
    """If set, only the transfers into or out of these accounts are selected."""
    reason: str = ""

    def ids(self, cursor: Cursor, count: int) -> list[int]:
        """The ids of up to `count` transfers beyond the cursor, the nearest first."""
        if self.reason and self.reason not in UNINDEXED_REASONS and self.accounts is None:
            return self._by_reason(cursor, count)
        rows = self.transfers.filter(cursor.past("pk", cursor.transfer))
        rows = rows.order_by(cursor.order("pk"))
        if self.reason:
            # A join would let the database start from every posting with this reason.
            posting = Posting.objects.filter(pk=OuterRef("posting"), reason=self.reason)
            rows = rows.filter(Exists(posting))
        ids = rows.values_list("pk", flat=True)
        if self.accounts is None:
            return list(ids[:count])
        # Each side has an ordered index. One query for both would sort all the matching rows.
        sides = ids.filter(source__in=self.accounts), ids.filter(destination__in=self.accounts)
        found = {pk for side in sides for pk in side[:count]}
        return sorted(found, reverse=not cursor.forwards)[:count]

    def _by_reason(self, cursor: Cursor, count: int) -> list[int]:
        """Like `ids`, but through the index of postings, and so in the order of postings.

        That differs from the order of transfers only where transactions overlapped.
        """
        at_cursor = Transfer.objects.filter(pk=cursor.transfer or 0)
        start = at_cursor.values_list("posting", flat=True).first()
        same = Q(posting=start) if start else Q()
        rows = self.transfers.filter(~same | cursor.past("pk", cursor.transfer))
        postings = Posting.objects.filter(
            cursor.past("pk", start, inclusive=True),
            Exists(rows.filter(posting=OuterRef("pk"))),
            reason=self.reason,
        )
        nearest = list(postings.order_by(cursor.order("pk")).values_list("pk", flat=True)[:count])
        found = rows.filter(posting__in=nearest).order_by(
            cursor.order("posting"), cursor.order("pk")
        )
        return list(found.values_list("pk", flat=True)[:count])
