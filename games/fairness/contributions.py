"""A player's own randomness for the next deal. A substitute contributes from their second hand."""

from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from games.engine import clocks
from games.engine.changes import step
from games.engine.live import LiveTable
from games.fairness import commitments
from games.models import Contribution
from games.rules.proof import is_value


@step(read_ahead=commitments.read_next_deals)
def contribute(
    live: LiveTable, player_id: int | None, commitment: object, randomness: object
) -> None:
    """Mix `randomness` into the deal of the `commitment` that the table's view gives.

    Both are 64 lower-case hex digits. Sending the same again is harmless, even after the deal.
    A table in play is not changed, so no view is sent and no move goes stale.
    """
    if not (is_value(commitment) and is_value(randomness)):
        message = _("The commitment and the randomness must each be 64 lower-case hex digits.")
        raise Refusal("invalid", message)
    if live.table.closed_at:
        raise Refusal("not_seated", _("You are not playing at this table."))
    player_id = live.seat_of(player_id).player_id
    clocks.deal_practice_sooner(live, 0)

    if commitment == live.table.commitment_id:
        deal = commitments.next_deal(live)
        earlier, is_in_time = deal.sent.get(player_id), not deal.commitment.mix
    else:
        theirs = Contribution.objects.filter(commitment=commitment, player=player_id)
        earlier, is_in_time = theirs.values_list("randomness", flat=True).first(), False
    if earlier == randomness:
        return
    if not is_in_time:
        raise Refusal("not_collecting", _("This table is not collecting for that commitment."))
    if earlier:
        raise Refusal("already_contributed", _("You have already sent randomness for this deal."))
    deal.sent[player_id] = randomness  # a later step of this batch may share the commitment
    live.unsaved.new_rows.append(
        Contribution(commitment_id=commitment, player_id=player_id, randomness=randomness)
    )
