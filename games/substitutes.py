"""A chair that changes hands. The substitute gets a seat of their own, and the stack."""

from accounts.models import Player
from banks.ledger import Line
from banks.models import Reason
from games import attendance, chips, clocks, opening, summons
from games.live import LiveTable
from games.models import Seat


def replace(live: LiveTable, seat: Seat, substitute: Player) -> None:
    """From the next deal. Until then the clock plays at once."""
    seat.replaced_by = substitute
    clocks.send_away(live, seat)
    attendance.stop_awaiting(live, seat.player_id)


def take_their_chairs(live: LiveTable) -> None:
    """Only just before a deal, so that a carried bank is never split with somebody who left."""
    for seat in live.seated:
        if seat.replaced_by:
            _hand_over(live, seat, seat.replaced_by)


def _hand_over(live: LiveTable, old: Seat, substitute: Player) -> None:
    stack, set_aside = live.stack_of(old), old.set_aside
    old.left_at, old.final_stack, old.set_aside = live.now, stack, 0
    old.save(update_fields=["left_at"])  # now, since a chair takes one player at a time
    summons.announce(old.player)

    new = opening.add_seat(
        live, old.chair, substitute, is_substitute=True, has_arrived=True, set_aside=set_aside
    )
    if live.table.is_hurried:
        new.time_bank_ms = 0
    line = Line(old.stack_id, new.stack_id, stack)
    chips.post(live, f"seat:{old.pk}:handover", Reason.HANDOVER, [line])
