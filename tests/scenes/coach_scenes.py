"""Hands for the coach to look at."""

from random import Random

from django.db import transaction

from accounts.models import Member
from coach import reviews, worker
from coach.models import Review
from games import chance
from games.engine import deadlines, hands
from games.engine.changes import changing
from games.house_bots import house_bots
from games.lifecycle import closing, practice
from games.models import Table
from tests.scenes import club_scenes
from tests.support import club


def play_hands(table, count, seed=0):
    """With random moves, which give the coach much to say. The first hand is dealt already."""
    rng = Random(seed)
    for number in range(count):
        if number:
            with changing(table.pk) as live:
                hands.deal(live, live.seated)
        while (live := club.look(table)).to_move:
            club.play(table, rng.choice(live.state.legal))
    return list(table.hands.order_by("number"))


def work_off():
    while worker.due_reviews().exists():
        worker.process_next()


@transaction.atomic  # or a running server's sweep could deal first
def practice_table(player, seed=1):
    """At the player's first turn."""
    with chance.seeded(seed):
        table = practice.start(player)
        club.alter(Table.objects.filter(pk=table.pk), **club.NO_PAUSES, turn_seconds=600)
        while not (seat := club.look(table).to_move) or seat.player != player:
            if seat:
                club.play(table)
            else:
                club.alter(Table.objects.filter(pk=table.pk), due_at=table.opened_at)
                deadlines.meet_deadline(table.pk)
    return table


@transaction.atomic
def pupil(count):
    """Anna has played `count` hands badly, and it is now her turn at a practice table."""
    keys = club_scenes.sessions(["Anna", "Boris", "Clara"])
    people = list(Member.objects.filter(username__in=keys).order_by("pk"))
    table = club.table_of(people, stack=5000, rotations=None)
    first, *_ = play_hands(table, count)
    closing.close_now(table.pk)
    practising = practice_table(people[0].player)
    club.alter(Table.objects.filter(pk=practising.pk), hand_pause_ms=60_000)
    return {
        "session": keys["Anna"],
        "replay": first.get_absolute_url(),
        "profile": people[0].player.get_absolute_url(),
        "practice": practising.get_absolute_url(),
    }


@transaction.atomic
def work_for_the_workers():
    """A table of experts, and a review that has been asked for."""
    people = [club.member(name) for name in ("Ева", "Фёдор")]
    with chance.seeded(1):
        table = club.table_of(people, stack=5000, rotations=None)
    [hand] = play_hands(table, 1)
    closing.close_now(table.pk)
    club.table_of(house_bots("expert", 2), 10**6, rotations=1000, deal_series="")
    return reviews.ask(hand, people[0].player_id).pk


def is_reviewed(pk):
    review = Review.objects.get(pk=pk)
    return bool(review.finished_at and review.judged)
