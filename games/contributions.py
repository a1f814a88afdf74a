"""A player's own randomness for the next deal."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import clocks
from games.changes import changing
from games.models import Commitment, Contribution, Seat, Table
from games.rules.proof import is_value
from realtime.refusals import Refusal


@transaction.atomic
def contribute(
    table_id: int, player_id: int | None, commitment: object, randomness: object
) -> None:
    """Mix `randomness` into the deal of the `commitment` that the table's view gives.

    Both are 64 lower-case hex digits. Sending the same again is harmless, even after the deal.
    A table in play is neither locked nor changed, so no view is sent and no move goes stale.
    """
    if not (is_value(commitment) and is_value(randomness)):
        message = _("The commitment and the randomness must each be 64 lower-case hex digits.")
        raise Refusal("malformed", message)
    seats = Seat.objects.filter(table=table_id, player=player_id or 0, left_at=None)
    table = seats.values_list("table__commitment", "table__kind", "table__dealer_steps").first()
    if player_id is None or table is None:
        raise Refusal("not_seated", _("You are not playing at this table."))
    published, kind, dealer_steps = table
    if kind == Table.Kind.PRACTICE and dealer_steps < 0:  # nothing has been dealt
        with changing(table_id) as live:
            clocks.hasten_practice(live, 0)

    still_open = Commitment.objects.select_for_update(no_key=True).filter(pk=commitment, mix="")
    is_in_time = commitment == published and still_open.exists()
    sent = Contribution.objects.filter(commitment=commitment, player=player_id)
    earlier = sent.values_list("randomness", flat=True).first()
    if earlier == randomness:
        return
    if not is_in_time:
        raise Refusal("not_collecting", _("This table is not collecting for that commitment."))
    if earlier:
        raise Refusal("already_contributed", _("You have already sent randomness for this deal."))
    Contribution.objects.create(
        commitment_id=commitment, player_id=player_id, randomness=randomness
    )
