"""What the tests of the control room share."""

import pytest
from django.utils import timezone

from accounts.models import AuditEntry
from core.errors import Refusal
from games.lifecycle import closing
from gorbclub.ops import verification
from tests.support.club import (
    fresh,
    open_tables,
)
from tests.support.desk import ADMIN, form_values
from tournaments.models import Match, Placing
from tournaments.rounds import progress


def control(cup, page=""):
    return f"{ADMIN}/{cup.pk}/control/{page}"


def twice(desk, path, **values):
    """Send the same form twice, as a double tap does."""
    filled = form_values(desk, path) | values
    desk.post(path, filled)
    return desk.post(path, filled, follow=True)


def audited():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


def refused(action, *arguments):
    with pytest.raises(Refusal) as refusal:
        action(*arguments)
    return refusal.value.code


def company(round_):
    """The players at each of the round's tables."""
    matches = Match.ever_drawn.filter(round=round_).order_by("number")
    return [[p.player for p in Placing.ever_drawn.filter(match=match)] for match in matches]


def skip_round(cup):
    """Close the round's tables as they stand, for tests in which the cards do not matter."""
    for table in open_tables(cup):
        closing.close_now(table.pk)
    progress.advance(cup.pk)
    return fresh(cup)


def skip_to_the_end(cup, clock):
    while not skip_round(cup).ended_at:
        clock.move_to(max(cup.due_at, timezone.now()))


def faults():
    return list(verification.problems())
