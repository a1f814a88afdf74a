"""The services behind the `move` and `back` commands."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from games.engine import clocks, hands
from games.engine.changes import step
from games.engine.live import LiveTable
from games.models import Move, Mover, Seat
from games.rules.cards import Action
from games.rules.hand import Fault, IllegalActionError

FAULTS = {
    Fault.HAND_OVER: _("This hand is over."),
    Fault.WRONG_PHASE: _("That cannot be done at this point of the hand."),
    Fault.CARD_NOT_HELD: _("You do not hold that card."),
    Fault.MUST_FOLLOW_SUIT: _("You must follow suit."),
    Fault.MUST_PLAY_TRUMP: _("You cannot follow suit, so you must play a trump."),
}


@dataclass(frozen=True)
class MoveRequest:
    """A move as a client sent it. If it is accepted, it is stored as a `Move` in the log."""

    id: str
    """Chosen by the client. A request that is sent again gets the first answer."""
    version: int
    """The version of the view that the player was looking at."""
    action: Action
    by_token: bool = False
    """Whether it came with a personal token, and so from a program."""


@step()
def make_move(live: LiveTable, player_id: int | None, request: MoveRequest) -> int:
    """Play a card or call trump, and return the table's version after the move."""
    if earlier := _earlier_move(live, player_id, request):
        if earlier.action != str(request.action):
            raise Refusal("id_reused", _("That command id was used for a different move."))
        return earlier.version
    seat = live.seat_of(player_id)
    if request.by_token and not live.table.programs_allowed:
        message = _("This tournament is for people only. Make your moves on the site.")
        raise Refusal("programs_barred", message)
    if live.table.paused_at:
        raise Refusal("paused", _("The organizer has paused play."))
    _check_not_replaced(seat)
    if not live.table.turn_version <= request.version <= live.table.version:
        raise Refusal("stale", _("The table has moved on. Look again."))
    to_move = live.to_move
    if to_move is None and live.hand:
        raise Refusal(Fault.HAND_OVER.value, FAULTS[Fault.HAND_OVER])
    if to_move is not seat:
        raise Refusal("not_your_turn", _("It is not your turn."))
    clocks.resume(live)
    try:
        return hands.apply_action(live, request.action, Mover.PLAYER, request.id).version
    except IllegalActionError as illegal:
        raise Refusal(illegal.fault.value, FAULTS[illegal.fault]) from None


@step()
def come_back(live: LiveTable, player_id: int | None) -> None:
    """End a player's absence, so that the clock stops moving for them."""
    seat = live.seat_of(player_id)
    if not live.table.closed_at:
        _check_not_replaced(seat)
        clocks.mark_back(live, seat)


def _check_not_replaced(seat: Seat) -> None:
    if seat.replaced_by_id:
        raise Refusal("replaced", _("The organizer has given your chair to a substitute."))


def _earlier_move(live: LiveTable, player_id: int | None, request: MoveRequest) -> Move | None:
    """Find the move that this request made before, if it is a repeat.

    It is matched by player and not by seat, since they may have left that seat or taken another.
    """
    hand = live.hand
    if hand and request.version < hand.first_version:
        hand = live.table.hands.filter(first_version__lte=request.version).order_by("number").last()
    same_id = [Move(*entry) for entry in hand.log if entry[-1] == request.id] if hand else []
    return next((move for move in same_id if _is_theirs(move, player_id)), None)


def _is_theirs(move: Move, player_id: int | None) -> bool:
    return Seat.objects.filter(pk=move.seat_id, player=player_id or 0).exists()
