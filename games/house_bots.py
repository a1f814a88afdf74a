"""The players that the club's bots play as."""

from collections.abc import Iterator
from itertools import count

from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import Player
from realtime.refusals import Refusal

LEVELS = {"random": _("Random: plays anything"), "greedy": _("Greedy: takes every trick it can")}

_NAMES = ("Anton", "Vera", "Gleb", "Dina", "Egor", "Zoya", "Ilya", "Kira", "Lev", "Mila", "Oleg")


def house_bots(level: str, wanted: int) -> list[Player]:
    """Bots of one level, made on first use. One bot can play at many tables at once."""
    known = Player.objects.filter(kind=Player.Kind.BOT, bot_level=level)
    bots = list(known.order_by("pk")[:wanted])
    unused = (name for name in _names() if not membership.is_taken(name))
    while len(bots) < wanted:
        try:
            bots.append(membership.create_player(next(unused), Player.Kind.BOT, level))
        except Refusal:  # taken a moment ago
            continue
    return bots


def _names() -> Iterator[str]:
    for lap in count(1):
        for name in _NAMES:
            yield f"{name}-bot" if lap == 1 else f"{name}-bot {lap}"
