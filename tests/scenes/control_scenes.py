"""What an organizer does in mid-evening. `Server.stage` calls these beside a running server."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from tests.scenes import club_scenes, event_scenes
from tests.support import club
from tournaments.control_room import timing
from tournaments.models import Tournament


@transaction.atomic
def first_round(names):
    keys = club_scenes.sessions(names) | club_scenes.sessions(["Ольга"], role="organizer")
    people = [Member.objects.get(username=name) for name in names]
    cup = event_scenes.seeded(people, rotations=3, break_seconds=600, turn_seconds=600)
    [table] = club.open_tables(event_scenes.begin(cup))
    return {"pk": cup.pk, "table": table.get_absolute_url(), "sessions": keys}


@transaction.atomic  # or the running server would play the bots' tables
def decide_the_next_round():
    event_scenes.decide_round(event_scenes.end_the_break(Tournament.objects.get()))


@transaction.atomic
def waiting_at_a_casual_table(name):
    staged = club_scenes.casual_table([name])
    starts_at = timezone.now() + timedelta(minutes=3)
    club.tournament_of([Member.objects.get(username=name)], starts_at=starts_at)
    return staged


def postpone(minutes):
    organizer = club.member("Ольга", role="organizer")
    timing.postpone(Tournament.objects.get().pk, minutes, organizer, "once")
