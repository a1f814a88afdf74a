"""Practice against bots, with table chips that are worth nothing."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import Player
from games.closing import call_off
from games.house_bots import house_bots
from games.models import Table
from games.opening import open_table
from realtime.refusals import Refusal

MOST_TABLES = 100
"""Anybody can start one, so the club's own games need a limit to protect them."""


def check_room(player_id: int | None) -> None:
    """Asked before a guest is made for nothing. A player's own table is about to close."""
    if _playing().exclude(seats__player=player_id or 0).count() >= MOST_TABLES:
        raise Refusal("practice_full", _("All the practice tables are busy. Try again soon."))


def unfinished(player_id: int | None) -> Table | None:
    return _playing().filter(seats__player=player_id).first() if player_id else None


def _playing() -> QuerySet[Table]:
    return Table.objects.filter(kind=Table.Kind.PRACTICE, closed_at=None)


@transaction.atomic
def start(player: Player) -> Table:
    """Open a short, unhurried game, in place of any that the player left unfinished."""
    own = _playing().filter(seats__player=player).order_by("pk")
    left = list(own.select_for_update(no_key=True, of=["self"]))
    membership.lock_player(player.pk)
    if opened := own.exclude(pk__in=[table.pk for table in left]).first():  # by a second tap
        return opened
    for table in left:
        call_off(table.pk)
    table = Table(
        kind=Table.Kind.PRACTICE,
        is_listed=False,
        ante=10,
        rotations=2,
        turn_seconds=60,
        time_bank_seconds=180,
    )
    return open_table(table, [player, *house_bots("greedy", 2)], stack=500)
