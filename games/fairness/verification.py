"""Checks each stored hand against the commitment and the contributions that it was dealt from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Count

from core.db.batches import ProgressCallback, batches, no_progress
from games.models import Commitment, Contribution, Hand
from games.models.tables import Restore
from games.rules.proof import deck_seed, hashed, mix_of
from games.rules.shuffle import seed_for_hand

_HANDS_AT_A_TIME = 500


class _Dealt(NamedTuple):
    """As much of a hand as this needs. The names are the query's."""

    table: int
    number: int
    seed: str
    commitment: str | None
    table__deal_series: str
    table__keeps_in_step: bool
    table__commitment: str | None
    table__restores: list[list[Any]]


def problems(advance: ProgressCallback = no_progress) -> Iterator[str]:
    """`advance` counts hands."""
    rows = Hand.objects.order_by("table", "number").values_list(*_Dealt._fields)
    for hands in batches(map(_Dealt._make, rows.iterator()), _HANDS_AT_A_TIME, advance):
        yield from _problems_of(hands)
    own = Hand.objects.exclude(commitment=None).filter(commitment__deals=1).values("commitment")
    for used in own.annotate(times=Count("pk")).filter(times__gt=1):
        yield f"commitment {used['commitment']} was for one hand, and dealt {used['times']}"


def _problems_of(hands: list[_Dealt]) -> Iterator[str]:
    commitments = Commitment.objects.in_bulk({hand.commitment for hand in hands} - {None})
    sent = Contribution.sent_for(commitments)
    for hand in hands:
        try:
            fault = _fault(hand, commitments.get(hand.commitment), sent[hand.commitment])
        except ValueError as error:
            fault = f"its proof cannot be read ({error})"
        if fault:
            yield f"table {hand.table}: hand {hand.number}: {fault}"


def _fault(hand: _Dealt, commitment: Commitment | None, contributions: list[str]) -> str | None:
    """It names no seed, since the hand may be in play."""
    if commitment is None:
        if not (series := hand.table__deal_series):
            return "it has no commitment"
        is_as_set = hand.seed == seed_for_hand(bytes.fromhex(series), hand.number).hex()
        return None if is_as_set else "its deck is not the one that was set for it"
    if _is_misplaced(hand, commitment):
        return "its commitment is not its table's"
    if hashed(commitment.secret, commitment.deals) != commitment.digest:
        return "the server's seed does not match the commitment"
    if mix_of(contributions) != commitment.mix:
        return "its contributions are not those that it was dealt from"
    if hand.seed != deck_seed(commitment.server_seed(hand.number), commitment.mix):
        return "its deck does not follow from the server's seed and the contributions"
    return None


def _is_misplaced(hand: _Dealt, commitment: Commitment) -> bool:
    if hand.table__keeps_in_step:
        restores = [Restore(*each) for each in hand.table__restores]
        former = (each.former_commitment for each in restores if hand.number <= each.hands)
        return commitment.pk != next(former, hand.table__commitment)
    return commitment.deals != 1
