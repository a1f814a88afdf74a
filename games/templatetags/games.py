"""Template tags for bots, house rules, countdowns and a member's current seat."""

from datetime import datetime

from django import template
from django.utils import timezone, translation
from django.utils.html import format_html

from accounts.models import Club, HouseRuleFields, Member, Player
from games import current_seats, house_rules
from games.engine.clocks import ms_between
from games.house_bots import LEVELS
from games.house_rules import rules_of
from games.models import Seat
from games.rules.house import DEFAULT_RULES

register = template.Library()


@register.filter
def bot_level(level: str) -> str:
    return str(LEVELS[level])


@register.filter
def bot_badge(player: Player) -> str:
    """Return the badge after a bot's name. A house bot's is its level: its name says the rest."""
    if not player.is_labelled_bot:
        return ""
    if player.bot_level:
        return format_html(' <span class="badge level">{}</span>', bot_level(player.bot_level))
    return format_html(' <span class="badge">{}</span>', translation.gettext("Bot"))


@register.filter
def own_rules(row: HouseRuleFields, club: Club) -> str:
    """Say where a table's or a tournament's rules differ from the club's, if they do."""
    return house_rules.differences(rules_of(row), rules_of(club))


@register.filter
def rules_to_remember(row: HouseRuleFields, club: Club) -> str:
    """With real cards no server applies the rules, so the club's own choices are stated too."""
    return house_rules.differences(rules_of(row), rules_of(club), DEFAULT_RULES)


@register.filter
def rules_page(row: HouseRuleFields, club: Club) -> str:
    return house_rules.page_for(rules_of(row), rules_of(club))


@register.simple_tag
def countdown(moment: datetime) -> str:
    """Render a countdown. The script gets the time left, since a device's clock may be wrong."""
    left_ms = max(0, ms_between(timezone.now(), moment))
    return format_html('<span class="countdown" data-ms="{}"></span>', left_ms)


@register.simple_tag
def seat_of(member: Member) -> Seat | None:
    return current_seats.current_seat(member.player_id)
