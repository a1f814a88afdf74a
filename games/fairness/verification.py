"""Checks each stored hand against the commitment and the contributions that it was dealt from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Count

from core.db.batches import ProgressCallback, batches, no_progress
from games.models import Commitment, Contribution, Hand
from games.models.tables import Restore
from games.rules.proof import deck_seed, hashed, mix_of

_BATCH_SIZE = 500


class _HandRow(NamedTuple):
    """The columns that the check needs. The field names are passed to `values_list`."""

    table: int
    number: int
    seed: str
    commitment: str | None
    table__keeps_in_step: bool
    table__commitment: str | None
    table__restores: list[list[Any]]


def problems(advance: ProgressCallback = no_progress) -> Iterator[str]:
    """Yield a sentence for each hand whose proof does not hold. `advance` counts hands."""
    rows = Hand.objects.order_by("table", "number").values_list(*_HandRow._fields)
    for hands in batches(map(_HandRow._make, rows.iterator()), _BATCH_SIZE, advance):
        yield from _problems_of(hands)
    own = Hand.objects.exclude(commitment=None).filter(commitment__deals=1).values("commitment")
    for used in own.annotate(times=Count("pk")).filter(times__gt=1):
        yield f"commitment {used['commitment']} was for one hand, and dealt {used['times']}"


def _problems_of(hands: list[_HandRow]) -> Iterator[str]:
    commitments = Commitment.objects.in_bulk({hand.commitment for hand in hands} - {None})
    sent = Contribution.sent_for(commitments)
    for hand in hands:
        try:
            fault = _fault(hand, commitments.get(hand.commitment), sent[hand.commitment])
        except ValueError as error:
            fault = f"its proof cannot be read ({error})"
        if fault:
            yield f"table {hand.table}: hand {hand.number}: {fault}"


def _fault(hand: _HandRow, commitment: Commitment | None, contributions: list[str]) -> str | None:
    """Say what is wrong with a hand's proof. No seed is named, since the hand may be in play."""
    if commitment is None:
        return "it has no commitment"
    if _is_misplaced(hand, commitment):
        return "its commitment is not its table's"
    if hashed(commitment.secret, commitment.deals) != commitment.digest:
        return "the server's seed does not match the commitment"
    if mix_of(contributions) != commitment.mix:
        return "its contributions are not those that it was dealt from"
    if hand.seed != deck_seed(commitment.server_seed(hand.number), commitment.mix):
        return "its deck does not follow from the server's seed and the contributions"
    return None


def _is_misplaced(hand: _HandRow, commitment: Commitment) -> bool:
    """Whether a hand was dealt from a commitment that its table should not have used."""
    if hand.table__keeps_in_step:
        restores = [Restore(*each) for each in hand.table__restores]
        former = (each.former_commitment for each in restores if hand.number <= each.hands)
        return commitment.pk != next(former, hand.table__commitment)
    return commitment.deals != 1
