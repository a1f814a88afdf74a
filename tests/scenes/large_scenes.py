"""Crowds, for the benchmarks."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import chance
from games.house_bots import house_bots
from games.lifecycle.closing import close_now
from games.models import Seat
from tests.support import club
from tournaments.models import Tournament
from tournaments.rounds import progress


def running_swiss(people, **settings):
    settings = {"round_count": 30, "break_seconds": 3600, "arrival_seconds": 120} | settings
    cup = club.tournament_of(people, **settings)
    progress.begin(cup)
    cup.next_round_at = cup.due_at = cup.starts_at
    cup.save()
    return cup


@transaction.atomic
def skip_round():
    """Seat a round, and close its tables unplayed with places by lot."""
    call_round(0)
    cup = Tournament.objects.get()
    progress.advance(cup.pk)
    for table in club.open_tables(cup):
        close_now(table.pk)
        for place, chair in enumerate(chance.source().sample(range(table.chairs), table.chairs), 1):
            Seat.objects.filter(table=table, chair=chair).update(place=place, set_aside=-place)
    progress.advance(cup.pk)


def call_round(seconds):
    due = timezone.now() + timedelta(seconds=seconds)
    Tournament.objects.update(next_round_at=due, due_at=due)
    return due.timestamp()


def bot_tables(level, tables):
    bots = house_bots(level, 4)
    for _ in range(tables):
        club.table_of(bots, 10**6, rotations=1000, deal_series="", bot_pause_ms=800)
