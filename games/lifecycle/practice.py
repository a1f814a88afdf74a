"""Practice against bots, with table chips that are worth nothing."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import Club, Player
from core import rate_limits
from core.errors import Refusal
from games.house_bots import DEFAULT_LEVEL, check_capacity, house_bots
from games.lifecycle.closing import close_now
from games.lifecycle.opening import open_table
from games.models import Seat, Table
from games.rules.hand import MAX_PLAYERS

MAX_TABLES = 100
"""Anybody can start one, so the club's own games need a limit to protect them."""
PLAYER_RATE = (20, 600)
"""The most games that one player may start in so many seconds."""
NETWORK_RATE = (80, 600)
"""The same for one address: enough for a roomful behind a router, too few to fill every table."""
MAX_OPPONENTS = MAX_PLAYERS - 1
TARGET_HANDS = 6


class Opponents(NamedTuple):
    level: str = DEFAULT_LEVEL
    number: int = 2


def last_opponents(player_id: int | None) -> Opponents:
    """Those of the player's latest game, which is how their choice is remembered."""
    own = Seat.objects.filter(player=player_id or 0, table__kind=Table.Kind.PRACTICE)
    bots = Seat.objects.filter(table__in=own.order_by("-pk").values("table")[:1])
    levels = list(bots.exclude(player=player_id or 0).values_list("player__bot_level", flat=True))
    return Opponents(levels[0], len(levels)) if levels else Opponents()


def check_offered(club: Club) -> None:
    if not club.offers_practice:
        raise Refusal("no_practice", _("This club has turned practice games off."))


def check_may_start(club: Club, player_id: int | None, level: str, network: str = "") -> None:
    """Asked before a guest is made for nothing. With no player yet, their `network` is counted."""
    check_offered(club)
    if player_id:
        rate_limits.enforce(f"practice:player:{player_id}", PLAYER_RATE)
    else:
        rate_limits.enforce(f"practice:{network}", NETWORK_RATE)
    _check_room(player_id, level)


def _check_room(player_id: int | None, level: str = DEFAULT_LEVEL) -> None:
    """A player's own table is about to close."""
    if _playing().exclude(seats__player=player_id or 0).count() >= MAX_TABLES:
        raise Refusal("practice_full", _("All the practice tables are busy. Try again soon."))
    own = unfinished(player_id)
    is_a_member = Player.objects.filter(pk=player_id or 0, kind__in=Player.MEMBER_KINDS).exists()
    check_capacity(level, own.pk if own else None, for_a_guest=not is_a_member)


def unfinished(player_id: int | None) -> Table | None:
    return (
        _playing().filter(seats__player=player_id, seats__left_at=None).first()
        if player_id
        else None
    )


def _playing() -> QuerySet[Table]:
    return Table.objects.filter(kind=Table.Kind.PRACTICE, closed_at=None)


@transaction.atomic
def start(player: Player, opponents: Opponents | None = None) -> Table:
    """Open a short, unhurried game, in place of any that the player left unfinished."""
    level, number = opponents or last_opponents(player.pk)
    if not 1 <= number <= MAX_OPPONENTS:
        raise Refusal("invalid", _("A table seats two to seven players."))
    _check_room(player.pk, level)
    own = _playing().filter(seats__player=player).order_by("pk")
    left = list(own.select_for_update(no_key=True, of=["self"]))
    membership.lock_player(player.pk)
    if opened := own.exclude(pk__in=[table.pk for table in left]).first():  # by a second tap
        return opened
    for table in left:
        close_now(table.pk)
    table = Table(
        kind=Table.Kind.PRACTICE,
        is_listed=False,
        ante=10,
        rotations=round(TARGET_HANDS / (number + 1)),
        turn_seconds=60,
        time_bank_seconds=180,
    )
    return open_table(table, [player, *house_bots(level, number)], stack=500)
