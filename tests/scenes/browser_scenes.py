"""An evening that is played once in each browser, on one server."""

from django.db import transaction

from accounts.models import Member
from games.models import Hand
from tests.scenes import club_scenes, evening_scenes, event_scenes
from tests.support.past import past_event
from tournaments.models import Tournament


@transaction.atomic
def organizer_at_a_table(name):
    club_scenes.sessions([name], role="organizer")
    past = past_event("2025-02-14", {Member.objects.get(username=name): 1}, name=f"{name}'s night")
    cup = evening_scenes.seated([name], bots=2, name=f"{name}'s cup")
    return cup | {"past": past.get_absolute_url()}


@transaction.atomic
def on_to_the_next_round():
    """Returns who made the moves of the round's first hand: "player", "bot" or "clock"."""
    cup = Tournament.objects.latest("pk")
    first = Hand.objects.get(table__match__round__tournament=cup, number=1)
    event_scenes.end_the_break(event_scenes.decide_round(cup))
    return sorted({move.mover for move in first.moves})
