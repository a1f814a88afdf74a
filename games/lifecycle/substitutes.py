"""A chair that changes hands. The substitute gets a seat of their own, and the stack."""

from django.dispatch import Signal

from accounts.models import Player
from banks.ledger import Line
from banks.models import Reason
from games import current_seats
from games.engine import attendance, chips, clocks
from games.engine.live import LiveTable
from games.lifecycle import opening
from games.models import Seat
from games.rules.hand import MIN_PLAYERS

not_needed = Signal()
"""Sent inside the transaction, with the `seat`, just before its substitute is let go."""


def can_be_replaced(live: LiveTable, seat: Seat) -> bool:
    """Whether a hand of the rotations is left for its chair.

    Extra hands do not count: nobody should lose a whole round to the chance of one.
    """
    players = live.dealt_in if live.to_move else live.able_to_play
    return seat in players and len(players) >= MIN_PLAYERS and live.next_hand(players) == "hand"


def replace(live: LiveTable, seat: Seat, substitute: Player) -> None:
    """From the next deal. Until then the clock plays at once."""
    seat.replaced_by = substitute
    clocks.mark_away(live, seat)
    attendance.stop_awaiting(live, seat.player_id)


def seat_pending(live: LiveTable) -> None:
    """Only just before a deal, so that a carried bank is never split with somebody who left."""
    for seat in live.seated:
        if seat.replaced_by and seat in live.able_to_play:
            _hand_over(live, seat, seat.replaced_by)
    cancel_pending(live)  # of those whose chairs have run out of chips


def cancel_pending(live: LiveTable) -> None:
    """Undo each replacement that no deal will follow, so that its player is placed as usual."""
    for seat in live.seated:
        if seat.replaced_by_id:
            not_needed.send(Seat, seat=seat)
            seat.replaced_by = None


def _hand_over(live: LiveTable, old: Seat, substitute: Player) -> None:
    stack, set_aside = live.stack_of(old), old.set_aside
    old.left_at, old.final_stack, old.set_aside = live.now, stack, 0
    old.save(update_fields=["left_at"])  # now, since a chair takes one player at a time
    current_seats.push_current(old.player)

    new = opening.add_seat(
        live, old.chair, substitute, is_substitute=True, has_arrived=True, set_aside=set_aside
    )
    new.time_bank_ms += live.table.added_minutes * 60_000
    if live.table.is_hurried:
        new.time_bank_ms = 0
    line = Line(old.stack_id, new.stack_id, stack)
    chips.post(live, f"seat:{old.pk}:handover", Reason.HANDOVER, [line])
