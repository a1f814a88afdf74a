"""A player's own randomness for the next deal."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games import clocks, commitments
from games.changes import changing
from games.models import Contribution, Seat, Table
from games.rules.proof import is_value
from realtime import prepared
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
        raise Refusal("invalid", message)
    if player_id is None or not (sat_at := _table_of(player_id, table_id)):
        raise Refusal("not_seated", _("You are not playing at this table."))
    [(published, kind, dealer_steps)] = sat_at
    if kind == Table.Kind.PRACTICE and dealer_steps < 0:  # nothing has been dealt
        with changing(table_id) as live:
            clocks.hasten_practice(live, 0)

    is_in_time = commitment == published and not commitments.locked(commitment)[0].mix
    earlier = dict(commitments.contributions_to(commitment)).get(player_id)
    if earlier == randomness:
        return
    if not is_in_time:
        raise Refusal("not_collecting", _("This table is not collecting for that commitment."))
    if earlier:
        raise Refusal("already_contributed", _("You have already sent randomness for this deal."))
    prepared.insert(
        Contribution(commitment_id=commitment, player_id=player_id, randomness=randomness)
    )


@prepared.Query
def _table_of(player_id: int, table_id: int) -> QuerySet[Seat, tuple[str | None, str, int]]:
    seats = Seat.objects.filter(table=table_id, player=player_id, left_at=None)
    return seats.values_list("table__commitment", "table__kind", "table__dealer_steps")
