"""Practice against bots, with table chips that are worth nothing."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import Club, Player
from core import rate_limits
from core.errors import Refusal
from games.engine.changes import step
from games.engine.live import LiveTable
from games.house_bots import DEFAULT_LEVEL, check_capacity, house_bots
from games.lifecycle.closing import close_now
from games.lifecycle.opening import open_table
from games.models import Seat, Table
from games.rules.hand import MAX_PLAYERS

MAX_TABLES = 100
"""Anybody can open a practice table, so a limit protects the club's own games."""
PLAYER_RATE = (20, 600)
"""One player may start this many games in this many seconds."""
NETWORK_RATE = (80, 600)
"""The same for new guests on one network: enough for a full room, too few to take every table."""
MAX_OPPONENTS = MAX_PLAYERS - 1
TARGET_HANDS = 6
"""A game has the whole number of rotations that comes closest to this many hands."""
UNTIMED = {"turn_seconds": 30 * 60, "time_bank_seconds": 0, "drop_pause_seconds": 0}
"""No clock is shown, and none moves for the player. A turn that runs out closes the table."""
SPEEDS: dict[str, dict[str, int]] = {
    Table.Speed.NORMAL: {"bot_pause_ms": 350, "trick_pause_ms": 900, "hand_pause_ms": 5000},
    Table.Speed.FAST: {"bot_pause_ms": 200, "trick_pause_ms": 600, "hand_pause_ms": 1500},
}


class Opponents(NamedTuple):
    level: str = DEFAULT_LEVEL
    number: int = 2
    speed: str = Table.Speed.NORMAL


def last_opponents(player_id: int | None) -> Opponents:
    """Return the bots of the player's latest game, which is how their choice is remembered."""
    own = Seat.objects.filter(player=player_id or 0, table__kind=Table.Kind.PRACTICE)
    bots = Seat.objects.filter(table__in=own.order_by("-pk").values("table")[:1])
    rows = bots.exclude(player=player_id or 0).values_list("player__bot_level", "table__speed")
    if not rows:
        return Opponents()
    level, speed = rows[0]
    return Opponents(level, len(rows), speed or Table.Speed.NORMAL)


def check_offered(club: Club) -> None:
    if not club.offers_practice:
        raise Refusal("no_practice", _("This club has turned practice games off."))


def check_may_start(club: Club, player_id: int | None, level: str, network: str = "") -> None:
    """Refuse if a game cannot be started. Call this first, so that no guest is created in vain.

    A visitor who has no player yet is rate-limited by their `network`.
    """
    check_offered(club)
    if player_id:
        rate_limits.enforce(f"practice:player:{player_id}", PLAYER_RATE)
    else:
        rate_limits.enforce(f"practice:{network}", NETWORK_RATE)
    _check_room(player_id, level)


def _check_room(player_id: int | None, level: str = DEFAULT_LEVEL) -> None:
    """Refuse if the server is full. The player's own table does not count, as it will be closed."""
    others = _playing().exclude(seats__player=player_id or 0).exclude(pk__in=Table.dormant())
    if others.count() >= MAX_TABLES:
        raise Refusal("practice_full", _("All the practice tables are busy. Try again soon."))
    own = unfinished(player_id)
    is_a_member = Player.objects.filter(pk=player_id or 0, kind__in=Player.MEMBER_KINDS).exists()
    check_capacity(level, own.pk if own else None, for_a_guest=not is_a_member)


def unfinished(player_id: int | None) -> Table | None:
    """Return the player's open practice table, if they have one."""
    return (
        _playing().filter(seats__player=player_id, seats__left_at=None).first()
        if player_id
        else None
    )


def _playing() -> QuerySet[Table]:
    return Table.objects.filter(kind=Table.Kind.PRACTICE, closed_at=None)


@transaction.atomic
def start(player: Player, opponents: Opponents | None = None) -> Table:
    """Open a short game with no clock, in place of any that the player left unfinished."""
    level, number, speed = opponents or last_opponents(player.pk)
    if not 1 <= number <= MAX_OPPONENTS:
        raise Refusal("invalid", _("A table seats two to seven players."))
    _check_room(player.pk, level)
    own = _playing().filter(seats__player=player).order_by("pk")
    left = list(own.select_for_update(no_key=True, of=["self"]))
    membership.lock_player(player.pk)
    if opened := own.exclude(pk__in=[table.pk for table in left]).first():  # by a double tap
        return opened
    for table in left:
        close_now(table.pk)
    table = Table(
        kind=Table.Kind.PRACTICE,
        is_listed=False,
        ante=10,
        rotations=round(TARGET_HANDS / (number + 1)),
        speed=speed,
        **SPEEDS[speed],
        **UNTIMED,
        **Club.get().house_rules(),
    )
    return open_table(table, [player, *house_bots(level, number)], stack=500)


@step()
def set_speed(live: LiveTable, player_id: int | None, speed: str) -> None:
    """Change a practice table's pauses, from the next one on. The next game keeps the choice."""
    live.seat_of(player_id)
    if not live.table.speed:
        raise Refusal("not_practice", _("The speed can be changed only in a practice game."))
    live.table.speed = speed
    for name, ms in SPEEDS[speed].items():
        setattr(live.table, name, ms)
