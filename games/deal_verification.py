"""Checks each stored hand against the commitment and the contributions that it was dealt from."""

from collections.abc import Iterator

from django.db.models import Count

from games.models import Commitment, Hand
from games.rules.proof import deck_seed, hashed, mix_of
from games.rules.shuffle import seed_for_hand


def problems() -> Iterator[str]:
    hands = Hand.objects.select_related("table").with_proofs().order_by("table", "number")
    for hand in hands.iterator(500):
        try:
            fault = _fault(hand)
        except ValueError as error:
            fault = f"its proof cannot be read ({error})"
        if fault:
            yield f"table {hand.table_id}: hand {hand.number}: {fault}"
    own = Hand.objects.exclude(commitment=None).filter(commitment__deals=1).values("commitment")
    for used in own.annotate(times=Count("pk")).filter(times__gt=1):
        yield f"commitment {used['commitment']} was for one hand, and dealt {used['times']}"


def _fault(hand: Hand) -> str | None:
    """It names no seed, since the hand may be in play."""
    table, commitment = hand.table, hand.commitment
    if commitment is None:
        if not table.deal_series:
            return "it has no commitment"
        is_as_set = hand.seed == seed_for_hand(bytes.fromhex(table.deal_series), hand.number).hex()
        return None if is_as_set else "its deck is not the one that was set for it"
    if _is_misplaced(hand, commitment):
        return "its commitment is not its table's"
    if hashed(commitment.secret, commitment.deals) != commitment.digest:
        return "the server's seed does not match the commitment"
    if mix_of(each.randomness for each in commitment.contributions.all()) != commitment.mix:
        return "its contributions are not those that it was dealt from"
    if hand.seed != deck_seed(commitment.server_seed(hand.number), commitment.mix):
        return "its deck does not follow from the server's seed and the contributions"
    return None


def _is_misplaced(hand: Hand, commitment: Commitment) -> bool:
    if hand.table.keeps_in_step:
        return commitment.pk != hand.table.commitment_id
    return commitment.deals != 1
