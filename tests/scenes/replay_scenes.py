"""Finished hands for a running server."""

from django.db import transaction

from accounts.models import Member
from games.engine import hands
from games.engine.changes import changing
from games.lifecycle import closing
from tests.scenes import club_scenes
from tests.support import club


@transaction.atomic  # or the server's sweep could deal on
def played_table(names, count=2, **policy):
    """A closed table whose `count` hands were played with each player's first legal move."""
    keys = club_scenes.sessions(names)
    people = [Member.objects.get(username=name) for name in names]
    table = club.table_of(people, rotations=None, **policy)
    club.play_hand(table)
    for _ in range(count - 1):
        with changing(table.pk) as live:
            hands.deal(live, live.seated)
        club.play_hand(table)
    closing.close_now(table.pk)
    records = [hand.export() for hand in table.hands.order_by("number")]
    return {
        "path": f"{table.get_absolute_url()}hands/",
        "profile": people[0].player.get_absolute_url(),
        "sessions": keys,
        "records": records,
    }
