from enum import StrEnum
from typing import Any, NamedTuple

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Cast
from django.urls import reverse

from games.models.commitments import Commitment
from games.models.tables import Restore, Table
from games.rules.cards import parse_action
from games.rules.hand import Deal
from games.rules.house import DEFAULT_RULES, HouseRules
from games.rules.proof import Proof
from games.rules.record import Record
from games.rules.shuffle import shuffled

LARGEST_BANK = F("carried") + F("ante") * Cast("table__chairs", models.BigIntegerField())
"""No winner of a hand can have taken more than this."""


class Mover(StrEnum):
    """Who made a move: the seat's player, a house bot, or the clock after a timeout."""

    PLAYER = "player"
    BOT = "bot"
    CLOCK = "clock"


class Move(NamedTuple):
    """One entry of a hand's log, stored as a JSON array."""

    action: str
    mover: str
    seat_id: int
    version: int
    """The table's version after the move."""
    command_id: str


class HandQuerySet(models.QuerySet["Hand"]):
    def shown(self) -> "HandQuerySet":
        """Keep only the hands whose cards may be shown to anybody. Every replay must use this."""
        cleared = Q(table__shown_up_to=None) | Q(number__lte=F("table__shown_up_to"))
        return self.filter(cleared, finished_at__isnull=False)

    def by_largest_bank(self) -> "HandQuerySet":
        """Order by `LARGEST_BANK`, which each hand then has as `at_most`."""
        return self.annotate(at_most=LARGEST_BANK).order_by("-at_most", "pk")


class Hand(models.Model):
    """A seed and a log of moves. Everything else about a hand is replayed from these."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    first_version = models.PositiveIntegerField()
    """The table's version after the deal."""
    seed = models.CharField(max_length=64)
    """The deck's seed, which follows from the commitment's secret and the contributions."""
    commitment = models.ForeignKey(Commitment, models.PROTECT, null=True, related_name="+")
    seat_ids = models.JSONField()
    """The seats dealt in, clockwise. The rules number them from 0 in this order."""
    dealer = models.PositiveSmallIntegerField()
    ante = models.PositiveIntegerField()
    carried = models.PositiveBigIntegerField()
    """The chips in the bank before the antes."""
    stacks = models.JSONField()
    """Each seat's stack before the antes."""
    rules = models.JSONField(null=True)
    """Its table's house rules, as in the hand record, or null under the defaults."""
    log = models.JSONField(default=list)
    """The moves so far, each as a `Move`."""
    result = models.JSONField(null=True)
    """The outcome as `games.rules.record.verdict_on` gives it, once the hand has finished."""
    dealt_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, db_index=True)
    is_called_off = models.BooleanField(default=False)
    """A restore undid the hand and refunded its chips. It stays unfinished and hidden."""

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

    @property
    def restored_at(self) -> str | None:
        """When the table was last restored from a backup before this deal, if it was."""
        restores = [Restore(*each) for each in self.table.restores]
        return next((each.at for each in reversed(restores) if each.hands < self.number), None)

    @property
    def house_rules(self) -> HouseRules:
        return DEFAULT_RULES if self.rules is None else HouseRules.from_json(self.rules)

    def record(self) -> Record:
        deck = shuffled(bytes.fromhex(self.seed))
        deal = Deal(
            self.dealer, self.ante, self.carried, tuple(self.stacks), deck, self.house_rules
        )
        return Record(deal, tuple(parse_action(move.action) for move in self.moves))

    def nets(self) -> dict[int, int]:
        """The chips that each seat won or lost, by seat id. Empty until the hand has finished."""
        if self.result is None:
            return {}
        stacks = zip(self.seat_ids, self.stacks, self.result["stacks"], strict=True)
        return {seat_id: after - before for seat_id, before, after in stacks}

    def bank_won(self) -> tuple[int, int] | None:
        """The winner's seat id and the chips that they took from the bank, if somebody won."""
        if self.result is None or (winner := self.result["winner"]) is None:
            return None
        seat_id = self.seat_ids[winner]
        return seat_id, self.nets()[seat_id] + self.ante

    def proof(self, sent: list[str] | None = None) -> Proof | None:
        """Return the proof of the deal. It gives away every card, so it is as secret as the record.

        A caller that has already read the contributions can pass them as `sent`.
        """
        if (commitment := self.commitment) is None:
            return None
        if sent is None:
            sent = [each.randomness for each in commitment.contributions.all()]
        return Proof(
            commitment.digest,
            commitment.deal_of(self.number),
            commitment.server_seed(self.number),
            tuple(sent),
        )

    def export(self, sent: list[str] | None = None) -> dict[str, Any]:
        """Return the hand record with its result and proof, as it is downloaded."""
        proof = self.proof(sent)
        return self.record().to_json() | {"result": self.result, "proof": proof and proof.to_json()}
