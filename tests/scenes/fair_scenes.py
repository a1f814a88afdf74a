"""A table whose deals are real ones, for a running server."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.house_bots import house_bots
from games.lifecycle.opening import open_table
from games.models import Table
from tests.scenes import club_scenes
from tests.support import club


@transaction.atomic
def undealt_table():
    """Anna and a bot. The pause before each hand is long enough to look around in."""
    [session] = club_scenes.sessions(["Anna"]).values()
    policy = club.NO_PAUSES | {"ante": 10, "turn_seconds": 120, "hand_pause_ms": 600_000}
    players = [Member.objects.get(username="Anna").player, *house_bots("greedy", 1)]
    table = open_table(Table(**policy), players, 500)
    return {"path": table.get_absolute_url(), "session": session, "commitment": table.commitment_id}


def deal():
    club.alter(Table.objects.all(), due_at=timezone.now())
