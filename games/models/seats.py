from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from banks.models import Account
from games.models.tables import Table
from games.rules.table import Finish, is_absent

NO_CHIPS_AT_STAKE = Q(table__kind=Table.Kind.PRACTICE) | Q(
    table__kind=Table.Kind.CASUAL, table__mint__isnull=False
)
"""Seats or hands in practice or just for fun, which count for no statistics."""


class Seat(models.Model):
    """One player's stay in one chair. A chair's history is its seats, in order."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats")
    chair = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    stack = models.OneToOneField(Account, models.PROTECT, related_name="seat")
    taken_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    has_arrived = models.BooleanField(default=False)
    """Whether the player opened the table before its first deal."""
    is_ready = models.BooleanField(default=False)
    """Whether the player has asked to skip the latest pause. Each new pause clears it."""

    time_bank_ms = models.PositiveIntegerField()
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)

    # Totals over the finished hands of this stay, stored so that nothing has to replay them.
    decisions = models.PositiveIntegerField(default=0)
    decisions_missed = models.PositiveIntegerField(default=0)
    tricks = models.PositiveIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    gorbs = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0)
    changes_won = models.PositiveIntegerField(default=0)

    set_aside = models.BigIntegerField(default=0)
    """The chips won or lost in earlier hands, at a table that resets its stacks."""

    replaced_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """The substitute who takes the chair at the next deal. Until then the clock moves for it."""
    is_substitute = models.BooleanField(default=False)

    # For casual tables. `is_leaving`, `tops_up` and `pays_up_to` are requests, applied between
    # hands.
    backer = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="backed_seats", db_index=False
    )
    """For a bot: the member who paid its buy-in, and gets its stack."""
    bought = models.PositiveBigIntegerField(default=0)
    """The buy-in and all top-ups of this stay."""
    sat_out_at = models.DateTimeField(null=True)
    hands_away = models.PositiveSmallIntegerField(default=0)
    is_leaving = models.BooleanField(default=False)
    is_sent_away = models.BooleanField(default=False)
    """For a guest: whether the host has told them to leave."""
    tops_up = models.BooleanField(default=False)
    pays_up_to = models.PositiveBigIntegerField(default=0)
    """The most that the player has agreed to pay for a share of a carried bank."""

    final_stack = models.PositiveBigIntegerField(null=True)
    """All that went back to the wallet at a casual table. Elsewhere, the stack before the split."""
    place = models.PositiveSmallIntegerField(null=True)

    TIMEOUTS_UNTIL_AWAY = 2

    class Meta:
        # A regular player has thousands of seats, and nearly every query wants the latest.
        indexes = [
            models.Index(fields=["player", "left_at"], name="stays"),
            models.Index(fields=["backer", "left_at"], name="backed_stays"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["table", "chair"], condition=Q(left_at=None), name="one_player_per_chair"
            ),
            models.UniqueConstraint(
                fields=["player", "table"], condition=Q(left_at=None), name="one_chair_per_player"
            ),
        ]

    def __str__(self) -> str:
        return f"chair {self.chair} at table {self.table_id}"

    @property
    def wallet_id(self) -> int:
        """The wallet that a casual table's stack comes from and goes back to."""
        return (self.backer or self.player).wallet_id

    def purse_at(self, table: Table) -> int:
        """The account that the stack comes from and goes back to."""
        return table.mint_id or self.wallet_id

    @property
    def is_away(self) -> bool:
        """Whether the clock moves for this seat at once, without waiting for a timeout."""
        return self.timeouts_in_a_row >= self.TIMEOUTS_UNTIL_AWAY

    @property
    def was_absent(self) -> bool:
        """Whether to place the seat last. A substituted chair is, so that it displaces nobody."""
        changed_hands = self.is_substitute or self.replaced_by_id is not None
        return changed_hands or is_absent(self.decisions, self.decisions_missed)

    @property
    def has_handed_over(self) -> bool:
        """Whether a substitute has taken over this seat's chair."""
        return bool(self.left_at and self.replaced_by_id and not self.place)

    def finish(self) -> Finish:
        """Return what the seat's place is decided by."""
        # Chips bought at a casual table differ from seat to seat, and do not count as won.
        chips = (self.final_stack or 0) + self.set_aside - self.bought
        return Finish(chips, self.tricks, self.was_absent)
