from random import Random

import pytest

from accounts.models import Club
from banks import ledger
from games import house_bots, verification
from games.lifecycle import casual
from gorbclub.web.daily_chips import top_up_if_broke
from gorbclub.web.profiles.history import chips_over_time
from gorbclub.web.profiles.results import statistics_of
from tests.support.club import (
    casual_table,
    chips,
    fresh,
    look,
    members,
    play_out,
    public_view,
    start,
    stir,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import refused
from tournaments.entries import registration

pytestmark = pytest.mark.django_db


def test_a_member_stakes_a_bot_and_gets_its_stack_back(clock):
    [anna] = members(1)
    table = casual_table([anna], rotations=1)
    for _tap in range(2):
        casual.add_bot(table.pk, anna.player_id, "random", 1)
    casual.add_bot(table.pk, anna.player_id, "greedy", 3)
    seats = public_view(look(table))["seats"]
    assert [(seat["chair"], seat["bot"], seat["level"]) for seat in seats] == [
        (0, False, None),
        (1, True, "random"),
        (3, True, "greedy"),
    ]
    assert chips(anna) == 700
    assert [point.amount for point in chips_over_time(anna.player)] == [1000]
    play_out(table, clock)
    assert table.hands.count() >= 3
    assert (chips(anna), ledger.balance(ledger.mint())) == (1000, -1000)
    assert list(verification.problems()) == []
    assert chips_over_time(anna.player)[-1].amount == 1000
    assert [statistics_of(seat.player).casual_net for seat in table.seats.all()] == [0, 0, 0]


def test_a_bot_that_is_leaving_does_not_pass_for_a_new_one(clock):
    [anna] = members(1)
    table = casual_table([anna])
    casual.add_bot(table.pk, anna.player_id, "greedy", 1)
    wait_for_deadline(table, clock)
    casual.remove_bot(table.pk, anna.player_id, 1)
    assert refused(casual.add_bot, table.pk, anna.player_id, "greedy", 1) == "chair_taken"


def test_what_cannot_be_done(monkeypatch):
    anna, boris, clara = members(3)
    table = casual_table([anna, boris], buy_in=400)
    casual.add_bot(table.pk, anna.player_id, "expert", 2)
    add, remove = casual.add_bot, casual.remove_bot
    assert refused(add, table.pk, clara.player_id, "greedy", 3) == "not_seated"
    assert refused(add, table.pk, anna.player_id, "wizard", 3) == "invalid"
    assert refused(add, table.pk, anna.player_id, "greedy", 3) == "not_enough_chips"
    assert refused(add, table.pk, boris.player_id, "expert", 2) == "chair_taken"
    assert refused(remove, table.pk, boris.player_id, 2) == "not_your_bot"
    assert refused(remove, table.pk, anna.player_id, 1) == "not_your_bot"

    monkeypatch.setattr(house_bots, "MAX_EXPERT_TABLES", 1)
    assert refused(add, casual_table([clara]).pk, clara.player_id, "expert", 1) == "experts_busy"
    add(table.pk, boris.player_id, "expert", 3)  # a second at one table costs no more time
    remove(table.pk, anna.player_id, 2)
    assert (chips(anna), chips(boris)) == (600, 200)


def test_bots_sit_out_and_leave_with_their_backer(clock):
    [anna] = members(1)
    table = casual_table([anna])
    for chair in (1, 2):
        casual.add_bot(table.pk, anna.player_id, "greedy", chair)
    casual.sit_out(table.pk, anna.player_id)
    wait_for_deadline(table, clock)
    assert not table.hands.exists()
    casual.stay(table.pk, anna.player_id)
    wait_for_deadline(table, clock)
    assert len(look(table).dealt_in) == 3
    casual.leave(table.pk, anna.player_id)
    play_out(table, clock)
    assert (table.hands.count(), bool(fresh(table).closed_at), chips(anna)) == (1, True, 1000)
    assert list(verification.problems()) == []


def test_a_bot_stays_though_it_plays_in_a_tournament_too(clock):
    anna, *others = members(3)
    cup, table = tournament_of(others), casual_table([anna])
    registration.set_bots(cup.pk, "greedy", 1)
    casual.add_bot(table.pk, anna.player_id, "greedy", 1)
    start(cup, clock)
    wait_for_deadline(table, clock)
    assert look(table).dealt_in[1].player == cup.entries.get(player__kind="bot").player


def bots_at(table):
    return [(seat.backer_id, seat.player.bot_level) for seat in look(table).seated if seat.backer]


def test_a_rematch_brings_each_members_bots_but_not_one_sent_away(clock):
    anna, boris = members(2)
    table = casual_table([anna, boris], chairs=5, rotations=1)
    casual.add_bot(table.pk, anna.player_id, "random", 2)
    casual.add_bot(table.pk, boris.player_id, "greedy", 3)
    casual.add_bot(table.pk, anna.player_id, "greedy", 4)
    casual.remove_bot(table.pk, anna.player_id, 4)
    clock.shift(1)
    play_out(table, clock)
    before = chips(anna)
    [new] = {casual.rematch(table.pk, anna.player_id).table for _tap in range(2)}
    assert (bots_at(new), chips(anna)) == ([(anna.player_id, "random")], before - 200)
    casual.rematch(table.pk, boris.player_id)
    assert bots_at(new) == [(anna.player_id, "random"), (boris.player_id, "greedy")]
    assert list(verification.problems()) == []


def test_a_rematch_brings_a_bot_that_went_broke(clock):
    [anna] = members(1)
    table = casual_table([anna], chairs=3, buy_in=10, rotations=1)
    for chair in (1, 2):
        casual.add_bot(table.pk, anna.player_id, "greedy", chair)
    play_out(table, clock)
    own = table.seats.get(player=anna.player)
    assert table.seats.filter(final_stack=0, left_at__lt=own.left_at).exists()
    assert len(bots_at(casual.rematch(table.pk, anna.player_id).table)) == 2


def test_a_rematch_goes_on_without_a_bot_that_cannot_come(clock, monkeypatch):
    [anna] = members(1)
    table = casual_table([anna])
    casual.add_bot(table.pk, anna.player_id, "expert", 1)
    casual.add_bot(table.pk, anna.player_id, "random", 2)
    casual.leave(table.pk, anna.player_id)
    play_out(table, clock)
    monkeypatch.setattr(house_bots, "MAX_EXPERT_TABLES", 0)
    new, [why] = casual.rematch(table.pk, anna.player_id)
    assert (bots_at(new), chips(anna)) == ([(anna.player_id, "random")], 800)
    assert "expert" in why.lower()


def test_chips_left_with_a_bot_earn_no_daily_top_up():
    [anna] = members(1)
    table = casual_table([anna], buy_in=500)
    casual.add_bot(table.pk, anna.player_id, "greedy", 1)
    table.seats.filter(player=anna.player).update(left_at=table.opened_at)
    assert (chips(anna), top_up_if_broke(anna.player, Club.get())) == (0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_people_do_every_chip_ends_with_a_member(clock, seed):
    rng, people = Random(seed), members(2)
    table = casual_table(people, chairs=5, buy_in=30)
    casual.add_bot(table.pk, people[0].player_id, "greedy", 4)
    actions = [
        casual.sit,
        casual.stay,
        casual.top_up,
        rng.choice([casual.leave, casual.sit_out]),
        *[lambda *who: casual.add_bot(*who, "random", rng.randrange(5))] * 2,
        lambda *who: casual.remove_bot(*who, rng.randrange(5)),
    ]
    for _ in range(250):
        if not fresh(table).closed_at:
            stir(table, clock, rng, people, actions)
    for person in people:
        casual.leave(table.pk, person.player_id)
    play_out(table, clock)
    assert sum(map(chips, people)) == 2000
    assert list(verification.problems()) == []
