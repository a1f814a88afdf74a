"""A template tag for the picture beside a player's name."""

from django import template
from django.utils.html import format_html

from accounts.models import Player

register = template.Library()


@register.simple_tag
def avatar(player: Player, size: str = "") -> str:
    """`size` is "small", "large" or "huge". A name is always beside it, so it has no text."""
    return format_html(
        '<img class="avatar{}" src="{}" alt="" loading="lazy">',
        size and f" {size}",
        player.avatar_url,
    )
