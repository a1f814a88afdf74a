"""Template tags for a tournament's start time and estimated length."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import template
from django.template import RequestContext
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext

from accounts.visitors import club_of
from accounts.zones import viewers_zone
from tournaments.models import TournamentSettings

register = template.Library()


@register.filter
def length_for(settings: TournamentSettings, players: int) -> str:
    """Describe the estimated length, rounded to five minutes."""
    fives = round(settings.estimated_length(players).total_seconds() / 300)
    hours, minutes = divmod(max(1, fives) * 5, 60)
    if not hours:
        text = gettext("about %(minutes)d min")
    elif not minutes:
        text = gettext("about %(hours)d h")
    else:
        text = gettext("about %(hours)d h %(minutes)d min")
    return text % {"hours": hours, "minutes": minutes}


@register.simple_tag(takes_context=True)
def when(
    context: RequestContext,
    moment: datetime,
    form: str = "D, j E, H:i",
    until: datetime | None = None,
    with_clubs: bool = True,
) -> str:
    """Show a time in the viewer's time zone, followed by the club's time if that differs.

    If the viewer's zone is unknown, the time is the club's and says so, even without `with_clubs`.
    """
    own = timezone.localtime(moment)
    clubs = moment.astimezone(ZoneInfo(club_of(context.request).time_zone))
    text = str(capfirst(dateformat.format(own, form)))
    if until:
        text += f"–{timezone.localtime(until):%H:%M}"
    if viewers_zone(context.request) is None:
        text += " " + gettext("(club time)")
    elif own.utcoffset() != clubs.utcoffset() and with_clubs:
        there = dateformat.format(clubs, "H:i" if clubs.date() == own.date() else "D H:i")
        text += " " + gettext("(%(time)s club time)") % {"time": there}
    return format_html(
        '<time datetime="{}" data-zone="{}" data-form="{}">{}</time>',
        moment.astimezone(UTC).isoformat(timespec="seconds"),
        timezone.get_current_timezone_name(),
        form,
        text,
    )
