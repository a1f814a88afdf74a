"""Every format through the real services, while players come and go at any moment.

The formats' own tests take every headcount. Here that takes half an hour, so each format
gets the ends of the range and two between, unless GORB_TEST_THOROUGH is set.
"""

import os
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from accounts.models import Player
from banks.models import Transfer
from core.errors import Refusal
from games import chance
from games.engine import deadlines
from games.house_bots import house_bots
from games.lifecycle.closing import close_now
from games.models import Seat
from gorbclub.ops import verification
from tests.support.club import fresh, open_tables, tournament_of
from tournaments.entries import registration
from tournaments.formats import FORMATS
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db

IS_THOROUGH = bool(os.environ.get("GORB_TEST_THOROUGH"))


@pytest.mark.parametrize(("offset", "key"), list(enumerate(FORMATS)))
def test_it_ends_everybody_has_a_place_and_no_chip_is_lost(clock, offset, key):
    bots = house_bots("random", 64)
    for count in range(65) if IS_THOROUGH else (0, 1, 2, 3, 5 + offset, 13 + 2 * offset, 64):
        with transaction.atomic(), chance.seeded(count):
            check(key, bots[:count], Random(f"{key} {count}"), clock)
            transaction.set_rollback(True)


def check(key, players, rng, clock):
    settings = {"table_size": rng.randint(2, 7), "playoff_size": rng.choice([None, 6])}
    cup = tournament_of([], format=key, added_prize=33, late_entry_rounds=1, **settings)
    registration.set_bots(cup.pk, "random", len(players))
    unrest = rng.choice([0, 1, 4]) if players else 0

    def stir():
        for player in rng.choices(players, k=unrest) if unrest else ():
            action = rng.choice(
                [registration.withdraw, registration.retire, registration.retire, registration.join]
            )
            with suppress(Refusal):
                action(cup.pk, player)

    for _ in range(200):
        stir()
        if fresh(cup).ended_at:
            break
        clock.move_to(max(cup.due_at, timezone.now()))
        progress.advance(cup.pk)
        stir()
        step_tables(cup, rng)

    wallets = Player.objects.aggregate(chips=Sum("wallet__balance"))["chips"]
    buy_ins = Transfer.objects.filter(source__kind="mint", destination__kind="wallet")
    granted = buy_ins.aggregate(chips=Sum("amount", default=0))["chips"]
    places = sorted(cup.entries.values_list("place", flat=True), key=lambda place: place or 0)
    if cup.status == "finished":
        assert (places, wallets) == (list(range(1, len(places) + 1)), granted + 33)
    else:
        assert (cup.status, cup.rounds.count(), wallets) == ("cancelled", 0, granted)
        assert cup.still_playing().count() < 2
    assert (fresh(cup.pool).balance, Seat.objects.filter(left_at=None).count()) == (0, 0)
    assert list(verification.problems()) == []


def step_tables(cup, rng):
    """Playing every table would take minutes. One that is closed unplayed ends in a tie."""
    tables = open_tables(cup)
    is_small = sum(table.chairs for table in tables) <= 6
    for table in tables:
        if is_small or (not table.keeps_in_step and rng.random() < 0.03):
            while fresh(table).due_at:
                deadlines.meet_deadline(table.pk)
        else:
            close_now(table.pk)
