from collections import defaultdict
from collections.abc import Iterable
from typing import Self

from django.db import models

from accounts.models import Player
from games import chance
from games.rules.proof import hashed


class Commitment(models.Model):
    """A secret seed whose hash is published before the deal, for one hand or a duplicate round."""

    digest = models.CharField(max_length=64, primary_key=True)
    """The published hash. It is the primary key so that a table's view can give it with no query.
    """
    secret = models.CharField(max_length=64)
    """The seed of its last deal. Hashing one deal's seed gives the seed of the deal before."""
    deals = models.PositiveSmallIntegerField()
    """How many deals it covers."""
    mix = models.CharField(max_length=64, blank=True)
    """The hash of its contributions. It is set at the first deal, after which no more are taken."""

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def fresh(cls, deals: int = 1) -> Self:
        """Return an unsaved commitment with a new secret."""
        secret = chance.new_seed()
        return cls(digest=hashed(secret, deals), secret=secret, deals=deals)

    def deal_of(self, hand_number: int) -> int:
        """Return which of the commitment's deals a hand uses, from 1."""
        return hand_number if self.deals > 1 else 1

    def server_seed(self, hand_number: int) -> str:
        deal = self.deal_of(hand_number)
        if deal > self.deals:  # hashing zero times would reuse the last deal's seed
            raise ValueError(f"commitment {self} covers only {self.deals} deals")
        return hashed(self.secret, self.deals - deal)


class Contribution(models.Model):
    """One player's randomness for the deals of one commitment."""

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
        """Return the randomness by commitment. This costs far less than prefetching the rows."""
        sent: defaultdict[str | None, list[str]] = defaultdict(list)
        rows = cls.objects.filter(commitment__in=set(digests) - {None})
        for digest, randomness in rows.values_list("commitment", "randomness"):
            sent[digest].append(randomness)
        return sent
