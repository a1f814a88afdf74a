"""Tournaments under way, for a running server."""

from accounts.models import Member
from tests.scenes.club_scenes import fresh_pulse, sessions
from tests.support import club


def started(names, **settings):
    """Returns each member's session and table."""
    keys = sessions(names)
    people = list(Member.objects.filter(username__in=names))
    fresh_pulse()
    cup = club.tournament_of(people, **{"turn_seconds": 120, "arrival_seconds": 120} | settings)
    club.start_now(cup.pk)
    tables = {each.username: each.player.seats.get().table.get_absolute_url() for each in people}
    return {"path": cup.get_absolute_url(), "sessions": keys, "tables": tables}


def tonight():
    """An organizer, and a one-table tournament with Anna in it that waits to be started."""
    keys = sessions(["Ольга"], role="organizer") | sessions(["Anna"])
    fresh_pulse()
    settings = {"round_count": 1, "table_size": 2, "prize_shares": "100", "start_by_hand": True}
    anna = Member.objects.get(username="Anna")
    cup = club.tournament_of([anna], turn_seconds=120, arrival_seconds=120, **settings)
    return {"pk": cup.pk, "sessions": keys}
