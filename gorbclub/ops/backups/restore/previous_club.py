"""What a restore needs to know about the club that it replaces."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Max, Q

from accounts.models import AuditEntry
from banks.models import Posting
from games.models import Hand, Table
from gorbclub.models import Installation, SweepPulse
from gorbclub.ops.backups import ids, keys
from gorbclub.ops.backups.archive import Header
from gorbclub.ops.backups.restore.accounts import Accounts

_LOGS = {Posting: "created_at", AuditEntry: "at"}
"""The append-only tables, with their time columns. They show how far a club's history goes."""


@dataclass(frozen=True)
class PreviousClub:
    club: datetime
    accounts: Accounts
    last_ids: dict[str, int]
    highest_table_version: int
    hands: dict[tuple[int, str], Hand]
    """The hands that may have been in play at the backup, by id and seed."""
    history: list[object]
    """The last row of each log, leaving out rows that are newer than the backup."""
    has_longer_logs: bool
    served_until: datetime | None
    known_until: datetime | None
    secret_key: str = field(repr=False)
    """This is empty if the key is lost."""

    @classmethod
    def read(cls, backup: Header) -> Self | None:
        """Read the club in the current database. Return None if it has no members."""
        if (club := ids.club_identity()) is None:
            return None
        lately = Q(finished_at=None) | Q(finished_at__gt=backup.taken_at - timedelta(days=1))
        hands = Hand.objects.filter(lately, pk__lte=backup.last_ids.get(Hand._meta.db_table, 0))
        return cls(
            club=club,
            accounts=Accounts.read(),
            last_ids=ids.all_last(),
            highest_table_version=Table.objects.aggregate(top=Max("version", default=0))["top"],
            hands={(hand.pk, hand.seed): hand for hand in hands},
            history=_history(backup),
            has_longer_logs=any(
                log._base_manager.filter(pk__gt=backup.last_ids.get(log._meta.db_table, 0)).exists()
                for log in _LOGS
            ),
            served_until=_served_until(),
            known_until=Installation.objects.values_list("known_until", flat=True).first(),
            secret_key=keys.last_used(),
        )

    def is_ahead_of(self, backup: Header) -> bool:
        """Whether this club knew everything that the backup does. The backup must be loaded.

        A copy that a move left behind did not, and so its passwords are the older ones.
        """
        if self.known_until and backup.taken_at <= self.known_until:
            return True
        if self.history != _history(backup):
            return False
        ours, theirs = self.served_until, _served_until()
        return self.has_longer_logs or theirs is None or (ours is not None and ours >= theirs)


def _history(backup: Header) -> list[object]:
    return [
        log._base_manager.filter(pk__lte=backup.last_ids.get(log._meta.db_table, 0))
        .order_by("pk")
        .values_list("pk", time)
        .last()
        for log, time in _LOGS.items()
    ]


def _served_until() -> datetime | None:
    return SweepPulse.objects.values_list("at", flat=True).first()
