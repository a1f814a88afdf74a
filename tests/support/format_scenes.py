"""Tournaments under way, for a running server."""

from accounts.models import Member
from tests.support import club
from tests.support.scenes import fresh_pulse, sessions
from tournaments import directing


def started(names, **terms):
    """Returns each member's session and table."""
    keys = sessions(names)
    people = list(Member.objects.filter(username__in=names))
    fresh_pulse()
    cup = club.tournament_of(people, **{"turn_seconds": 120, "arrival_seconds": 120} | terms)
    directing.start(cup.pk, None)
    tables = {each.username: each.player.seats.get().table.get_absolute_url() for each in people}
    return {"path": cup.get_absolute_url(), "sessions": keys, "tables": tables}
