"""Template tags for bots, countdowns and a member's current seat."""

from datetime import datetime

from django import template
from django.utils import timezone, translation
from django.utils.html import format_html

from accounts.models import Member, Player
from games import current_seats
from games.engine.clocks import ms_between
from games.house_bots import LEVELS
from games.models import Seat

register = template.Library()


@register.filter
def bot_level(level: str) -> str:
    return str(LEVELS[level])


@register.filter
def bot_badge(player: Player) -> str:
    """Return the badge that follows a bot's name, with a house bot's level. A person has none."""
    if not player.is_labelled_bot:
        return ""
    level = f" · {bot_level(player.bot_level)}" if player.bot_level else ""
    return format_html(' <span class="badge">{}{}</span>', translation.gettext("Bot"), level)


@register.simple_tag
def countdown(moment: datetime) -> str:
    """Render a countdown. The script gets the time left, since a device's clock may be wrong."""
    left_ms = max(0, ms_between(timezone.now(), moment))
    return format_html('<span class="countdown" data-ms="{}"></span>', left_ms)


@register.simple_tag
def seat_of(member: Member) -> Seat | None:
    return current_seats.current_seat(member.player_id)
