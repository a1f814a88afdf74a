"""The server's side of a fair deal: commit to a seed first, and deal from it with what was sent."""

from django.db.models import QuerySet

from games.models import Commitment, Contribution, Hand, Table
from games.rules.proof import MOST_DEALS, deck_seed, mix_of
from games.rules.shuffle import seed_for_hand
from realtime import prepared


def for_a_round() -> Commitment:
    """For tables that keep in step. They collect once, before their first deal."""
    commitment = Commitment.fresh(MOST_DEALS)
    commitment.save(force_insert=True)
    return commitment


def commit(*tables: Table) -> None:
    """Bind the next deal of each table that has its own deals. The caller saves the tables."""
    made = []
    for table in tables:
        if not (table.deal_series or table.keeps_in_step):
            made.append(Commitment.fresh())
            table.commitment_id = made[-1].pk
    if made:
        prepared.insert_all(made)


def shuffle_for(hand: Hand) -> None:
    """Give a new hand its seed. The next is committed to now, so players have a hand to answer."""
    table = hand.table
    if table.deal_series:
        hand.seed = seed_for_hand(bytes.fromhex(table.deal_series), hand.number).hex()
        return
    assert table.commitment_id
    # The lock that a contribution takes: each is either in this deck or refused.
    commitment = locked(table.commitment_id)[0]
    if not commitment.mix:
        commitment.mix = mix_of(randomness for _, randomness in contributions_to(commitment.pk))
        prepared.update([commitment], "mix")
    hand.commitment = commitment
    hand.seed = deck_seed(commitment.server_seed(hand.number), commitment.mix)
    commit(table)


@prepared.Query
def locked(digest: str) -> QuerySet[Commitment]:
    return Commitment.objects.select_for_update(no_key=True).filter(pk=digest)


@prepared.Query
def contributions_to(digest: str) -> QuerySet[Contribution, tuple[int, str]]:
    return Contribution.objects.filter(commitment=digest).values_list("player", "randomness")
