from enum import StrEnum
from typing import Any, NamedTuple

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from games.models.commitments import Commitment
from games.models.tables import Restore, Table
from games.rules.cards import parse_action
from games.rules.hand import Deal
from games.rules.proof import Proof
from games.rules.record import Record
from games.rules.shuffle import shuffled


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
    """The deck's. It follows from the commitment's secret and the players' contributions."""
    commitment = models.ForeignKey(Commitment, models.PROTECT, null=True, related_name="+")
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
    is_called_off = models.BooleanField(default=False)
    """A restore undid it, and its chips went back. It stays unfinished, and its cards hidden."""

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
        """What its table's view said while it was the coming deal."""
        restores = [Restore(*each) for each in self.table.restores]
        return next((each.at for each in reversed(restores) if each.hands < self.number), None)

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

    def proof(self, sent: list[str] | None = None) -> Proof | None:
        """It gives away every card, so it is as secret as the record.

        `sent` is its contributions, from a caller that has read them already.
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
        proof = self.proof(sent)
        return self.record().to_json() | {"result": self.result, "proof": proof and proof.to_json()}
