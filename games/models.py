from enum import StrEnum
from typing import Any, NamedTuple

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from banks.models import Account
from games.rules.cards import parse_action
from games.rules.hand import Deal
from games.rules.record import Record
from games.rules.shuffle import shuffled
from games.rules.table import Finish, Rotation, is_absent


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def new_code() -> str:
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


class Pace(models.Model):
    """Clocks and pauses, for a table and for whatever opens tables."""

    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds per turn"), default=15, validators=between(1, 600)
    )
    time_bank_seconds = models.PositiveSmallIntegerField(
        _("time bank, seconds"),
        default=60,
        validators=between(0, 3600),
        help_text=_("Spare time for a whole round, spent when a turn runs over."),
    )
    trick_pause_ms = models.PositiveIntegerField(
        _("pause after a trick, ms"), default=1500, validators=between(0, 10_000)
    )
    hand_pause_ms = models.PositiveIntegerField(
        _("pause between hands, ms"), default=5000, validators=between(0, 60_000)
    )
    bot_pause_ms = models.PositiveIntegerField(
        _("pause before a bot's move, ms"), default=800, validators=between(0, 10_000)
    )
    drop_pause_seconds = models.PositiveSmallIntegerField(
        _("wait for a lost network, seconds"),
        default=300,
        validators=between(0, 300),
        help_text=_("When everybody at a table drops, its clocks stop for this long in all."),
    )
    arrival_seconds = models.PositiveSmallIntegerField(
        _("wait for players to arrive, seconds"),
        default=120,
        validators=between(0, 120),
        help_text=_("The first deal comes as soon as everybody is at the table, or after this."),
    )
    time_cap_minutes = models.PositiveSmallIntegerField(
        _("time cap for a round, minutes"),
        null=True,
        blank=True,
        validators=between(1, 600),
        help_text=_("After this, turns last 5 seconds, with no time bank. No hand is cut."),
    )

    class Meta:
        abstract = True

    def pace(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Pace._meta.fields}


class Table(Pace):
    """A table's policy, and where its play stands."""

    class Kind(models.TextChoices):
        MATCH = "match"
        """Its players were chosen for it, and play for table chips."""
        CASUAL = "casual"
        """Members come and go, and bring their own chips."""
        PRACTICE = "practice"

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MATCH)
    is_listed = models.BooleanField(default=True)
    """Otherwise only its link leads to it."""
    code = models.CharField(max_length=10, unique=True, default=new_code)
    chairs = models.PositiveSmallIntegerField()
    ante = models.PositiveIntegerField()
    buy_in = models.PositiveIntegerField(default=0)
    rotations = models.PositiveSmallIntegerField(null=True)
    """Dealer rotations until the table closes; empty for no limit."""
    deal_series = models.CharField(max_length=64, blank=True)
    """A seed that tables share to get the same deals; blank for a fresh seed every hand."""
    plays_extra_hands = models.BooleanField(default=True)
    """Whether play goes on after the rotations for a bank that nobody has won."""
    reset_stack = models.PositiveIntegerField(null=True)
    """If set, every hand starts with this in each stack and an empty bank."""
    keeps_in_step = models.BooleanField(default=False)
    """It deals and closes only when `lockstep` says so, and spectators see no hand in play."""
    shown_up_to = models.PositiveIntegerField(null=True)
    """The last hand that may be shown with all cards open; empty for every finished one."""

    bank = models.OneToOneField(Account, models.PROTECT, related_name="table")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)
    rematch = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")

    version = models.PositiveIntegerField(default=1)
    turn_version = models.PositiveIntegerField(default=1)
    """The version at which a card last moved. A command that answers an earlier one is stale."""
    turn_started_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the sweep must next act: a timeout, a bot's move, a deal or the close."""
    idle_since = models.DateTimeField(null=True)
    """Set from when a casual table has too few players until its next deal."""
    paused_at = models.DateTimeField(null=True)
    paused_ms = models.PositiveIntegerField(default=0)
    """How much of `drop_pause_seconds` has been used."""
    is_held = models.BooleanField(default=False)
    """It is waiting for the tables that it keeps in step with."""
    cap_at = models.DateTimeField(null=True)
    """When the time cap falls. It runs from the first deal."""
    is_hurried = models.BooleanField(default=False)

    halted_at = models.DateTimeField(null=True)
    """When an organizer paused it. Its time stands at this moment until she resumes it."""
    is_cut_short = models.BooleanField(default=False)
    """An organizer has called the last rotation."""
    is_void = models.BooleanField(default=False)
    """Its round was drawn again, so what was played here does not count."""
    announcement = models.CharField(max_length=300, blank=True)

    first_dealer = models.PositiveSmallIntegerField()
    dealer_steps = models.IntegerField(default=-1)
    extra_hands = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_casual(self) -> bool:
        return self.kind == self.Kind.CASUAL

    @property
    def rotation(self) -> Rotation:
        return Rotation(self.chairs, self.first_dealer, self.dealer_steps)

    @property
    def rotation_number(self) -> int:
        """Of the latest hand, from 1."""
        return max(0, self.dealer_steps) // self.chairs + 1

    @property
    def is_in_last_rotation(self) -> bool:
        return self.rotations is not None and self.rotation_number >= self.rotations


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

    time_bank_ms = models.PositiveIntegerField()
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    decisions_missed = models.PositiveIntegerField(default=0)

    # Totals over this stay, so that a profile need not replay hands.
    tricks = models.PositiveIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    gorbs = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0)
    changes_won = models.PositiveIntegerField(default=0)

    set_aside = models.BigIntegerField(default=0)
    """What earlier hands won or lost, where stacks are reset."""

    replaced_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """Who takes the chair at the next deal. Until then the clock plays."""
    is_substitute = models.BooleanField(default=False)

    # At a casual table. The three wishes are granted between hands.
    bought = models.PositiveBigIntegerField(default=0)
    sat_out_at = models.DateTimeField(null=True)
    hands_away = models.PositiveSmallIntegerField(default=0)
    is_leaving = models.BooleanField(default=False)
    tops_up = models.BooleanField(default=False)
    pays_up_to = models.PositiveBigIntegerField(default=0)
    """The share of a carried bank that the player agreed to. The price may rise past it."""

    final_stack = models.PositiveBigIntegerField(null=True)
    """At a casual table, all that went back to the wallet; elsewhere, as before the split."""
    place = models.PositiveSmallIntegerField(null=True)

    TIMEOUTS_UNTIL_AWAY = 2

    class Meta:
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
    def is_away(self) -> bool:
        return self.timeouts_in_a_row >= self.TIMEOUTS_UNTIL_AWAY

    @property
    def was_absent(self) -> bool:
        """A chair that changed hands is placed as absent, so a substitute displaces nobody."""
        changed_hands = self.is_substitute or self.replaced_by_id is not None
        return changed_hands or is_absent(self.decisions, self.decisions_missed)

    @property
    def has_handed_over(self) -> bool:
        return bool(self.replaced_by_id and self.left_at and not self.place)

    def finish(self) -> Finish:
        # What was bought at a casual table differs from seat to seat, and was not won.
        chips = (self.final_stack or 0) + self.set_aside - self.bought
        return Finish(chips, self.tricks, self.was_absent)


class Mover(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    CLOCK = "clock"


class Move(NamedTuple):
    """One entry of a hand's log, stored as a JSON array."""

    action: str
    mover: str
    seat_id: int
    version: int
    """The table version that the move made."""
    command_id: str


class HandQuerySet(models.QuerySet["Hand"]):
    def shown(self) -> "HandQuerySet":
        """The only hands whose cards anybody may be shown."""
        cleared = Q(table__shown_up_to=None) | Q(number__lte=F("table__shown_up_to"))
        return self.filter(cleared, finished_at__isnull=False)


class Hand(models.Model):
    """A seed and a log of moves. Everything else about a hand is replayed from these."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    first_version = models.PositiveIntegerField()
    seed = models.CharField(max_length=64)
    seat_ids = models.JSONField()
    """The seats dealt in, clockwise. The rules number them from 0 in this order."""
    dealer = models.PositiveSmallIntegerField()
    ante = models.PositiveIntegerField()
    carried = models.PositiveBigIntegerField()
    stacks = models.JSONField()
    log = models.JSONField(default=list)
    result = models.JSONField(null=True)
    """The verdict on the finished hand."""
    dealt_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, db_index=True)

    objects = HandQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_hand_per_number")
        ]

    def __str__(self) -> str:
        return f"hand {self.number} at table {self.table_id}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.table.code, self.number])

    @property
    def moves(self) -> list[Move]:
        return [Move(*entry) for entry in self.log]

    def record(self) -> Record:
        deck = shuffled(bytes.fromhex(self.seed))
        deal = Deal(self.dealer, self.ante, self.carried, tuple(self.stacks), deck)
        return Record(deal, tuple(parse_action(move.action) for move in self.moves))

    def nets(self) -> dict[int, int]:
        """The chips that each seat won or lost, by seat id. Empty until the hand has finished."""
        if self.result is None:
            return {}
        stacks = zip(self.seat_ids, self.stacks, self.result["stacks"], strict=True)
        return {seat_id: after - before for seat_id, before, after in stacks}

    def export(self) -> dict[str, Any]:
        return {**self.record().to_json(), "result": self.result}
