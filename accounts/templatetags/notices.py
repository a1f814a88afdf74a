"""Template tags for the header's counters and for warnings about email."""

from typing import NamedTuple

from django import template
from django.db.models import Count, F

from accounts.emails import addresses
from accounts.models import Member, Notice, Player

register = template.Library()
register.filter(addresses.confirmed_address)

MAX_SHOWN = 99
"""A larger count is shown as "99+". The script that updates the counter has the same limit."""


class Counters(NamedTuple):
    chips: int
    unread: str
    player: Player


@register.simple_tag
def counters_of(member: Member) -> Counters:
    """Return the chips, the unread count and the player, in one query: every page shows them."""
    fresh = Notice.objects.filter(member=member, is_read=False)
    counted = fresh.values("member").annotate(unread=Count("pk")).values("unread")
    players = Player.objects.annotate(chips=F("wallet__balance"), unread=counted)
    player = players.get(pk=member.player_id)
    unread = f"{MAX_SHOWN}+" if (player.unread or 0) > MAX_SHOWN else str(player.unread or "")
    return Counters(player.chips, unread, player)
