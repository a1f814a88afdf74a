"""The `ready` command, which ends the pause after a hand once everybody has seen its result."""

from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from games.engine import clocks
from games.engine.changes import step
from games.engine.live import LiveTable


@step()
def mark_ready(live: LiveTable, player_id: int | None, hand_number: int) -> None:
    """Stop waiting for this player in the pause after hand `hand_number`.

    One that comes after that pause does nothing, so a late or repeated tap skips no later pause.
    """
    table, seat = live.table, live.seat_of(player_id)
    if hand_number > live.hand_number or (hand_number == live.hand_number and live.to_move):
        raise Refusal("wrong_phase", _("That cannot be done at this point of the hand."))
    if hand_number < live.hand_number:
        return
    clocks.resume(live)
    if not live.is_showing_result:
        return
    seat.is_ready = True
    if not live.not_ready:
        assert live.hand is not None
        assert table.due_at is not None
        # A gorb can end a hand as it is dealt, and a newcomer can sit down in the pause. Either
        # way, somebody has only just seen the next deal's commitment and has yet to answer it.
        seen_at = max(live.hand.dealt_at, *(each.taken_at for each in live.people))
        soonest = seen_at + clocks.CONTRIBUTION_WAIT_MS * clocks.MILLISECOND
        table.due_at = min(table.due_at, max(live.now, soonest))
