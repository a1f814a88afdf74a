"""The `Player` rows of the club's own bots, and limits on their use. `games.bots` picks moves."""

from collections.abc import Collection
from functools import partial

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import bot_names, membership
from accounts.models import Player
from core.db import writer
from core.errors import Refusal
from games.models import Seat, Table

LEVELS = {"random": _("Easy"), "greedy": _("Medium"), "expert": _("Expert")}
"""The label of each key of `games.bots.BOTS`, the weakest first."""
DEFAULT_LEVEL = "greedy"
MAX_EXPERT_TABLES = 20
"""The limit outside tournaments. It counts tables, as only one bot at each thinks at a time."""
MAX_EXPERT_TABLES_FOR_GUESTS = 10
"""This is lower, so that a crowd with no accounts cannot keep the experts from the members."""

STYLES = {
    "random": _("plays any card"),
    "greedy": _("takes every trick it can"),
    "expert": _("counts cards and thinks ahead"),
}


def level_choices() -> list[tuple[str, StrOrPromise]]:
    return [(level, f"{name}: {STYLES[level]}") for level, name in LEVELS.items()]


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refusal("invalid", _("There are no bots of that level."))


def check_capacity(level: str, table_id: int | None, for_a_guest: bool = False) -> None:
    """Refuse if the server has no time for bots of this level at one more table.

    A table that already has one is always allowed another.
    """
    check_level(level)
    if level != "expert":
        return
    seats = Seat.objects.filter(left_at=None, player__bot_level=level)
    others = seats.exclude(
        Q(table__kind=Table.Kind.MATCH) | Q(table=table_id or 0) | Q(table__in=Table.dormant())
    )
    limit = MAX_EXPERT_TABLES_FOR_GUESTS if for_a_guest else MAX_EXPERT_TABLES
    has_one = seats.filter(table=table_id or 0).exists()
    if not has_one and others.values("table").distinct().count() >= limit:
        message = _("The experts are busy at other tables. Choose another level, or try later.")
        raise Refusal("experts_busy", message)


def house_bots(level: str, wanted: int) -> list[Player]:
    """Return `wanted` bots of one level, created on first use. A bot can sit at many tables."""
    check_level(level)
    known = Player.objects.filter(kind=Player.Kind.BOT, bot_level=level)
    bots = list(known.order_by("pk")[:wanted])
    unused = (name for name in bot_names.endless() if not membership.is_taken(name))
    while len(bots) < wanted:
        create = partial(membership.create_player, next(unused), Player.Kind.BOT, level)
        try:
            # Queued, because a hundred direct writes in a row could hold up the tables' moves.
            bots.append(writer.write_in_queue(create))
        except Refusal:  # somebody has just taken the name
            continue
    return bots


def spare_bot(level: str, besides: Collection[int | None]) -> Player:
    """Return the first bot of a level whose id is not in `besides`."""
    unusable = Player.objects.filter(pk__in=besides, bot_level=level).count()
    return next(bot for bot in house_bots(level, unusable + 1) if bot.pk not in besides)
