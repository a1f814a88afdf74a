from collections import defaultdict
from collections.abc import Iterable
from typing import Self

from django.db import models

from accounts.models import Player
from games import chance
from games.rules.proof import hashed


class Commitment(models.Model):
    """A secret that the server has bound itself to, for one hand or for a round of shared deals."""

    digest = models.CharField(max_length=64, primary_key=True)
    """What is published. It is the key so that a table's view can give it with no query."""
    secret = models.CharField(max_length=64)
    """The seed of its last deal. Hashing a deal's seed gives that of the deal before."""
    deals = models.PositiveSmallIntegerField()
    mix = models.CharField(max_length=64, blank=True)
    """The hash of its contributions. Set at its first deal, after which it takes no more."""

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def fresh(cls, deals: int = 1) -> Self:
        """Not yet saved."""
        secret = chance.new_seed()
        return cls(digest=hashed(secret, deals), secret=secret, deals=deals)

    def deal_of(self, hand_number: int) -> int:
        return hand_number if self.deals > 1 else 1

    def server_seed(self, hand_number: int) -> str:
        deal = self.deal_of(hand_number)
        if deal > self.deals:  # it would be a seed that has been dealt already
            raise ValueError(f"commitment {self} covers only {self.deals} deals")
        return hashed(self.secret, self.deals - deal)


class Contribution(models.Model):
    """One player's randomness, in answer to a commitment."""

    commitment = models.ForeignKey(
        Commitment, models.PROTECT, related_name="contributions", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="contributions")
    randomness = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["commitment", "player"], name="one_contribution_each")
        ]

    def __str__(self) -> str:
        return f"player {self.player_id}'s contribution to {self.commitment_id}"

    @classmethod
    def sent_for(cls, digests: Iterable[str | None]) -> defaultdict[str | None, list[str]]:
        """The randomness by commitment, at a fraction of what prefetching the rows costs."""
        sent: defaultdict[str | None, list[str]] = defaultdict(list)
        rows = cls.objects.filter(commitment__in=set(digests) - {None})
        for digest, randomness in rows.values_list("commitment", "randomness"):
            sent[digest].append(randomness)
        return sent
