"""Tables that are as hard as can be to fit on a small screen."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.engine import deadlines
from games.models import Table
from tests.scenes import club_scenes
from tests.support import club

SURNAMES = [
    "Константинова",
    "Константинович",
    "Кузнецова",
    "Ким",
    "Щербакова",
    "Щербатова",
    "Мельник",
]
NAMES = [f"Александра {surname}" for surname in SURNAMES]


ANTE = 500


@transaction.atomic  # or the running server's sweep could deal first
def crowded_tables():
    """Tables for two to seven, each one card short of a trick, and one for seven after a hand.

    All have long names and five-figure stacks, and those for seven have carried a bank for long.
    """
    session = club_scenes.sessions(NAMES)[NAMES[0]]
    people = [Member.objects.get(username=name) for name in NAMES]
    policy = {"stack": 25_000, "ante": ANTE, "rotations": 3, "hand_pause_ms": 600_000}
    tables = [club.table_of(people[:n], turn_seconds=600, **policy) for n in (2, 3, 4, 5, 6, 7, 7)]
    *playing, over = tables
    for table in tables[-2:]:
        while club.look(table).bank < 4 * 7 * ANTE:
            club.play_hand(table)
            club.alter(Table.objects.filter(pk=table.pk), due_at=timezone.now())
            deadlines.meet_deadline(table.pk)
    for chairs, table in enumerate(playing, 2):
        while len(club.public_view(club.look(table))["hand"]["trick"]) < chairs - 1:
            club.play(table)
    club.play_hand(over)
    return {"session": session, "paths": [table.get_absolute_url() for table in tables]}
