"""Replacing a player at a table. The substitute gets a new seat in that chair, and the stack."""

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
"""Sent with `seat`, inside the transaction, just before its pending replacement is cancelled."""


def can_be_replaced(live: LiveTable, seat: Seat) -> bool:
    """Return whether a regular hand is left for the seat's chair.

    Extra hands do not count: a substitute should not give up a whole round for the chance of one.
    """
    players = live.dealt_in if live.to_move else live.able_to_play
    return seat in players and len(players) >= MIN_PLAYERS and live.next_hand(players) == "hand"


def replace(live: LiveTable, seat: Seat, substitute: Player) -> None:
    """Give the chair to a substitute from the next deal. Until then the clock moves for it."""
    seat.replaced_by = substitute
    clocks.mark_away(live, seat)
    attendance.stop_awaiting(live, seat.player_id)


def seat_pending(live: LiveTable) -> None:
    """Seat the waiting substitutes.

    Call this only just before a deal, so that a carried bank is never split with somebody who left.
    """
    for seat in live.seated:
        if seat.replaced_by and seat in live.able_to_play:
            _hand_over(live, seat, seat.replaced_by)
    cancel_pending(live)  # any that are left were for chairs that have run out of chips


def cancel_pending(live: LiveTable) -> None:
    """Cancel replacements that no deal will follow, so that the original players are placed."""
    for seat in live.seated:
        if seat.replaced_by_id:
            not_needed.send(Seat, seat=seat)
            seat.replaced_by = None


def _hand_over(live: LiveTable, old: Seat, substitute: Player) -> None:
    stack, set_aside = live.stack_of(old), old.set_aside
    old.left_at, old.final_stack, old.set_aside = live.now, stack, 0
    old.save(update_fields=["left_at"])  # now, as a chair can have only one open seat
    current_seats.push_current(old.player)

    new = opening.add_seat(
        live, old.chair, substitute, is_substitute=True, has_arrived=True, set_aside=set_aside
    )
    new.time_bank_ms += live.table.added_minutes * 60_000
    if live.table.is_hurried:
        new.time_bank_ms = 0
    line = Line(old.stack_id, new.stack_id, stack)
    chips.post(live, f"seat:{old.pk}:handover", Reason.HANDOVER, [line])
