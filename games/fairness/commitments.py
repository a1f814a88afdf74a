"""The server's side of a fair deal: it commits to a seed, and then mixes in players' randomness."""

from core.db import bulk
from games.engine.live import LiveTable, NextDeal
from games.models import Commitment, Contribution, Hand, Table
from games.rules.proof import MAX_DEALS, deck_seed, mix_of


def create_for_round() -> Commitment:
    """Create one commitment for all the deals of a duplicate round.

    Its tables share it, and collect contributions only once, before their first deal.
    """
    commitment = Commitment.fresh(MAX_DEALS)
    commitment.save(force_insert=True)
    return commitment


def commit(*tables: Table) -> None:
    """Commit to the next deal of each table that has its own deals. The caller saves the tables."""
    bulk.insert([made for table in tables if (made := _new_commitment(table))])


def _new_commitment(table: Table) -> Commitment | None:
    if table.keeps_in_step:
        return None
    commitment = Commitment.fresh()
    table.commitment_id = commitment.digest
    return commitment


def shuffle_for(live: LiveTable, hand: Hand) -> None:
    """Give a new hand its seed, and commit to the next so that players have time to contribute."""
    commitment, sent = next_deal(live)
    if not commitment.mix:
        live.unsaved.track(commitment)
        commitment.mix = mix_of(sent.values())
    hand.commitment_id = commitment.digest
    hand.seed = deck_seed(commitment.server_seed(hand.number), commitment.mix)
    if following := _new_commitment(live.table):
        live.unsaved.new_rows.append(following)


def next_deal(live: LiveTable) -> NextDeal:
    """Return the next deal, locked so that each contribution is either in the deck or refused."""
    if not live.next_deal:
        read_next_deals([live])
    assert live.next_deal
    return live.next_deal


def read_next_deals(lives: list[LiveTable]) -> None:
    """Lock and read the next deal of many tables in two queries."""
    digests = {live.table.commitment_id for live in lives} - {None}
    if not digests:
        return
    locked = Commitment.objects.select_for_update(no_key=True).filter(pk__in=digests)
    deals: dict[str | None, NextDeal] = {each.digest: NextDeal(each, {}) for each in locked}
    sent = Contribution.objects.filter(commitment__in=digests)
    for digest, player_id, randomness in sent.values_list("commitment", "player", "randomness"):
        deals[digest].sent[player_id] = randomness
    for live in lives:
        live.next_deal = deals.get(live.table.commitment_id)
