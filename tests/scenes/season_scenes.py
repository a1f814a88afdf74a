"""Tournaments whose results are written down and not played, and then finished for real."""

from datetime import timedelta
from random import Random

import time_machine
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from accounts.zones import club_today
from games.house_bots import house_bots
from tests.scenes import club_scenes
from tests.support import club
from tournaments.formats.state import Seating
from tournaments.locking import locked, save_and_publish
from tournaments.models import Entry, Placing, Season, Tournament
from tournaments.rounds import draws, endings
from tournaments.seasons import services


@transaction.atomic  # or a running server's sweep could start it
def written_down(*rounds, absent=(), **settings):
    """Each round is a list of tables, and each table its members or bots from the winner down."""
    tournament_settings = {
        "buy_in": 0,
        "round_count": len(rounds),
        "starts_at": timezone.now(),
    } | settings
    cup = club.tournament_of([], **tournament_settings)
    rounds = [[[getattr(p, "player", p).pk for p in table] for table in each] for each in rounds]
    players = dict.fromkeys(p for each in rounds for table in each for p in table)
    entries = Entry.objects.bulk_create(
        Entry(tournament=cup, player_id=player, paid=0, lot=player) for player in players
    )
    entry_of = {entry.player_id: entry.pk for entry in entries}
    for number, tables in enumerate(rounds, start=1):
        round_ = cup.rounds.create(number=number, finished_at=timezone.now())
        seatings = [Seating(n, [entry_of[p] for p in table]) for n, table in enumerate(tables, 1)]
        draws.add_matches(round_, seatings, {entry: p for p, entry in entry_of.items()})
        round_.matches.update(finished_at=timezone.now())
    placings = Placing.objects.filter(round__tournament=cup)
    placings.update(place=F("chair") + 1)
    placings.filter(player__member__in=absent).update(absent=True)
    cup.status, cup.round_number, cup.due_at = Tournament.Status.RUNNING, len(rounds), None
    cup.rounds_planned = len(rounds)
    cup.save()
    return cup


def finish(cup):
    with locked(cup.pk) as tournament:
        endings.finish(tournament, endings.final_results(tournament))
        save_and_publish(tournament)
    return tournament


def finished(*order, **settings):
    """A tournament of one table."""
    return finish(written_down([order], **settings))


def two_seasons():
    """A closed season and an open one, with a tournament every week."""
    names = [*club.NAMES, "Константин Константинов"]
    sessions = club_scenes.sessions(names) | club_scenes.sessions(["Ольга"], role="organizer")
    olga = Member.objects.get(username="Ольга")
    people = [*Member.objects.filter(username__in=names).order_by("pk"), *house_bots("greedy", 1)]
    rng, now, today = Random(3), timezone.now(), club_today()
    for weeks in range(12, 0, -1):
        came, rounds = [people[0], *rng.sample(people[1:], 7)], []
        for _ in range(3):
            rng.shuffle(came)
            tables = [came[:4], came[4:]]
            rounds.append(
                [sorted(t, key=lambda p: people.index(p) + 16 * rng.random()) for t in tables]
            )
        at = now - timedelta(weeks=weeks)
        with time_machine.travel(at + timedelta(hours=2)):
            finish(
                written_down(
                    *rounds, name=f"Friday night {13 - weeks}", starts_at=at, added_prize=3000
                )
            )
    turn = today - timedelta(days=73)
    spring = Season(name="Весна", first_day=today - timedelta(days=99), last_day=turn)
    services.close(services.save(spring, olga).pk, olga)
    days = {"first_day": turn + timedelta(days=1), "last_day": today + timedelta(days=30)}
    summer = services.save(Season(name="Summer league", best_of=6, **days), olga)
    return {
        "sessions": sessions,
        "closed": spring.pk,
        "open": summer.pk,
        "anna": people[0].player_id,
    }
