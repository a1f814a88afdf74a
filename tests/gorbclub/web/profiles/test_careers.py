from datetime import timedelta

import pytest
from django.db.models import F

from accounts import wallets
from games.lifecycle import casual, closing
from games.models import Seat, Table
from gorbclub.models import Career
from gorbclub.ops import verification
from gorbclub.ops.nightly import job
from gorbclub.web.profiles import careers, history
from gorbclub.web.profiles.history import chips_over_time
from tests.support import club

pytestmark = pytest.mark.django_db

A_DAY = timedelta(days=1)


def casual_game(people, clock):
    """With a bot that the first of them pays for. It is left open, after one hand."""
    table = club.casual_table(people, rotations=1)
    casual.add_bot(table.pk, people[0].player_id, "greedy", chair=3)
    club.wait_for_deadline(table, clock)
    while (live := club.look(table)).to_move:
        if live.to_move.player.is_house_bot:
            club.wait_for_deadline(table, clock)
        else:
            club.play(table)
    return table


def test_stored_totals_change_nothing_that_a_profile_shows(clock):
    anna, _ = people = club.members(2)
    for evening in (1, 2):
        closing.close_now(casual_game(people, clock).pk)
        clock.shift(A_DAY)
        careers.update_all()
        assert Career.objects.get(player=anna.player).totals["hands"] == evening
    closing.close_now(casual_game(people, clock).pk)
    net = club.chips(anna) - 1000
    casual_game(people, clock)
    totals = careers.totals_of(anna.player)
    assert (totals["hands"], totals["casual_net"]) == (4, net)
    Career.objects.all().delete()
    assert careers.totals_of(anna.player) == totals


@pytest.mark.parametrize("most", [2, 5, 2000])
def test_nor_does_the_stored_chart_of_chips(clock, monkeypatch, most):
    monkeypatch.setattr(history, "MAX_TRANSFERS", most)
    anna, _ = people = club.members(2)
    for evening in range(2):
        closing.close_now(casual_game(people, clock).pk)
        clock.shift(A_DAY)
        careers.update_all()
        wallets.grant(anna.player, 7, f"gift {evening}")
    casual_game(people, clock)
    points = chips_over_time(anna.player)
    assert list(careers.problems()) == []
    assert Career.objects.all().delete()[0]
    assert chips_over_time(anna.player) == points


def test_a_stored_chart_goes_on_from_a_stack_that_was_still_at_its_table(clock):
    anna, _ = people = club.members(2)
    closing.close_now(casual_game(people, clock).pk)
    table = casual_game(people, clock)
    clock.shift(A_DAY)
    closing.close_now(table.pk)
    points = chips_over_time(anna.player)
    careers.update_all()
    assert len(Career.objects.get(player=anna.player).chips["at_tables"]) == 2
    assert chips_over_time(anna.player) == points
    assert points[-1].amount == club.chips(anna)


def test_verify_checks_a_stored_chart(clock):
    anna, _ = people = club.members(2)
    closing.close_now(casual_game(people, clock).pk)
    clock.shift(A_DAY)
    careers.update_all()
    career = Career.objects.get(player=anna.player)
    career.chips["steps"][0][1] += 1
    career.save()
    assert list(verification.problems()) == [
        f"player {anna.player_id}: the stored statistics differ from the ledger"
    ]


def test_a_seat_is_not_summed_while_its_table_is_open(clock):
    anna, *_ = people = club.members(3)
    casual.leave(casual_game(people, clock).pk, anna.player_id)
    clock.shift(A_DAY)
    careers.update_all()
    assert Seat.objects.get(player=anna.player).left_at
    assert not Career.objects.exists()


def test_nor_while_its_round_could_be_made_void(clock):
    anna, _ = people = club.members(2)
    club.play_round(club.start(club.tournament_of(people), clock), clock)
    clock.shift(A_DAY)
    careers.update_all()
    assert careers.totals_of(anna.player)["hands"]
    Table.objects.update(is_void=True)
    assert not careers.totals_of(anna.player)["hands"]


def test_the_night_stores_them_and_verify_checks_them(committing, clock, settings):
    settings.BACKUP_DAYS = 0
    anna, _ = people = club.members(2)
    closing.close_now(casual_game(people, clock).pk)
    clock.shift(A_DAY)
    assert job.run().problems == 0
    Seat.objects.filter(player=anna.player).update(gorbs=F("gorbs") + 1)
    assert list(verification.problems()) == [
        f"player {anna.player_id}: the stored statistics differ from the seats"
    ]
