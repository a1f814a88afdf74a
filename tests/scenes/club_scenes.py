"""Set-ups for a running server. `Server.stage` calls these in a process beside it."""

from datetime import timedelta

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Club, Member
from games.engine import deadlines
from games.house_bots import house_bots
from games.models import Hand, Table
from gorbclub.models import SweepPulse
from tests.support import club
from tournaments.entries import registration
from tournaments.rounds import progress


def sessions(names, **fields):
    """Make members, and return a session cookie's value for each."""
    keys = {}
    for name in names:
        client = Client()
        client.force_login(
            Member.objects.filter(username=name).first() or club.member(name, **fields)
        )
        keys[name] = client.session.session_key
    return keys


def table(names, bots=0, **policy):
    """Members, then bots, clockwise from chair 0, which has dealt the first hand."""
    keys = sessions(names)
    people = [Member.objects.get(username=name) for name in names]
    opened = club.table_of([*people, *house_bots("greedy", bots)], **{"turn_seconds": 120} | policy)
    return {"path": opened.get_absolute_url(), "sessions": keys}


def logs():
    """Every hand's moves, as (action, who made it)."""
    return [
        [(move.action, move.mover) for move in hand.moves] for hand in Hand.objects.order_by("pk")
    ]


def fresh_pulse():
    """Spare a test the grace period that follows a sweep's first run."""
    SweepPulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


def casual_table(seated, standing=(), **policy):
    """A casual table with `seated` at it, and sessions for them and for those `standing`."""
    keys = sessions([*seated, *standing])
    people = [Member.objects.get(username=name) for name in seated]
    opened = club.casual_table(people, **{"turn_seconds": 120} | policy)
    return {"path": opened.get_absolute_url(), "sessions": keys}


def members_only():
    Club.objects.update(members_only=True)


def change_password(name):
    person = Member.objects.get(username=name)
    person.set_password("another one")
    person.save()


def busy_club():
    """Something on every page: a finished, a running and a coming event, and an open table."""
    keys = sessions(["Ольга"], role="organizer") | sessions(["Анна"])
    anna = Member.objects.get(username="Анна")
    cups = [club.tournament_of([anna], round_count=1, turn_seconds=120) for _ in range(3)]
    for cup in cups[:2]:
        registration.set_bots(cup.pk, "greedy", 1)
    with transaction.atomic():  # or the running server would play the bot's cards too
        club.start_now(cups[0].pk)
        [table] = club.open_tables(cups[0])
        while not (live := club.look(table)).table.closed_at:
            club.play(table) if live.to_move else deadlines.meet_deadline(table.pk)
    progress.advance(cups[0].pk)  # or Anna would be called to the next in the middle of a test
    club.start_now(cups[1].pk)
    club.casual_table([Member.objects.get(username="Ольга")])
    pages = [each.get_absolute_url() for each in (*cups, anna.player, table)]
    return {"sessions": keys, "pages": [*pages, f"{table.get_absolute_url()}hands/"]}


def tournament(names, starts_in):
    people = [Member.objects.get(username=name) for name in names]
    starts_at = timezone.now() + timedelta(seconds=starts_in)
    return club.tournament_of(people, starts_at=starts_at).get_absolute_url()


def hurry():
    """Shorten the clocks once the pages are open, so that no timeout can come before them."""
    club.alter(Table.objects.filter(closed_at=None), turn_seconds=1, due_at=timezone.now())
