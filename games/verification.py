"""Replays every hand, and compares it with its stored result and its postings."""

from collections import defaultdict
from collections.abc import Iterator

from banks.ledger import Line
from banks.models import Reason, Transfer
from games import chips
from games.models import Hand, Seat, Table
from games.rules.hand import Hand as HandState
from games.rules.hand import IllegalAction
from games.rules.record import verdict_on


def problems() -> Iterator[str]:
    for table in Table.objects.order_by("pk").iterator():
        stacks = dict(table.seats.values_list("pk", "stack"))
        for hand in table.hands.order_by("number").iterator():
            try:
                yield from (f"{hand}: {fault}" for fault in _faults(hand, stacks, table.bank_id))
            except (IllegalAction, KeyError, TypeError, ValueError) as error:
                yield f"{hand}: cannot be replayed ({error!r})"
    for table in Table.objects.exclude(closed_at=None).exclude(bank__balance=0):
        yield f"table {table.pk} is closed, but its bank holds chips"
    for seat in Seat.objects.exclude(left_at=None).exclude(stack__balance=0):
        yield f"{seat} was left, but its stack holds chips"


def _faults(hand: Hand, stack_of_seat: dict[int, int], bank: int) -> Iterator[str]:
    record = hand.record()
    state = HandState.replay(record.deal, record.actions)
    if hand.result != (verdict_on(state) if state.outcome else None):
        yield "the stored result differs from the replay"

    stacks = [stack_of_seat[seat_id] for seat_id in hand.seat_ids]
    reasons = (Reason.ANTE, Reason.PAYOUT, Reason.PENALTY)
    keys = [chips.key_for_hand(hand, reason) for reason in reasons]
    transfers = Transfer.objects.filter(posting__key__in=keys).select_related("posting")
    posted: dict[str, list[Line]] = defaultdict(list)
    before: dict[int, int] = {}
    for each in transfers.order_by("pk"):
        posted[each.posting.reason].append(Line(each.source_id, each.destination_id, each.amount))
        before.setdefault(each.source_id, each.source_balance + each.amount)
        before.setdefault(each.destination_id, each.destination_balance - each.amount)
    if posted != chips.due_for_hand(state, stacks, bank):
        yield "the postings differ from the replay"
    elif before and [before[account] for account in (bank, *stacks)] != [
        hand.carried,
        *hand.stacks,
    ]:
        yield "it was dealt with other stacks, or another bank, than the ledger held"
