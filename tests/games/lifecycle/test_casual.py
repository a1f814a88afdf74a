from collections import Counter
from random import Random

import pytest

from core.errors import Refusal
from core.sockets import presence
from games import verification
from games.engine import attendance, changes, moves
from games.lifecycle import casual
from games.lifecycle.casual import own_chips
from games.models import Table
from tests.support.club import (
    casual_table,
    chips,
    fresh,
    look,
    member,
    members,
    play,
    play_hand,
    play_out,
    public_view,
    start,
    stir,
    tournament_of,
    wait_for_deadline,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _books_stay_straight(db, clock):
    yield
    assert list(verification.problems()) == []


def dealt(table, clock):
    """Go on to the next hand, and name those in it."""
    wait_for_deadline(table, clock)
    live = look(table)
    return [seat.player.name for seat in live.dealt_in] if live.to_move else []


def with_a_carried_bank(people, clock, **policy):
    table = casual_table(people, buy_in=500, **policy)
    while not look(table).bank:
        wait_for_deadline(table, clock)
        play_hand(table)
    return table


def seat(table, person):
    return table.seats.filter(player=person.player).latest("pk")


def test_a_table_waits_for_a_second_player(clock):
    anna, boris = members(2)
    table = casual_table([anna])
    assert dealt(table, clock) == []
    for _ in range(2):
        casual.sit(table.pk, boris.player_id)
    assert (dealt(table, clock), chips(boris)) == (["Anna", "Борис"], 900)


def test_who_cannot_sit_down():
    anna, boris, clara, dima = members(4)
    full, dear = casual_table([anna, boris], chairs=2), casual_table([clara], buy_in=1000)
    tournament_of([dima], buy_in=1)
    for table, player_id, chair, code in (
        (full, dima.player_id, None, "table_full"),
        (dear, dima.player_id, 0, "chair_taken"),
        (dear, dima.player_id, 9, "chair_taken"),
        (dear, dima.player_id, None, "not_enough_chips"),
        (dear, anna.player_id, None, "seated_elsewhere"),
        (dear, None, None, "not_signed_in"),
    ):
        with pytest.raises(Refusal, match=code):
            casual.sit(table.pk, player_id, chair)
    assert (dear.seats.count(), chips(dima)) == (1, 999)


def test_leaving_takes_effect_when_the_hand_ends(clock):
    anna, boris = people = members(2)
    table = casual_table(people)
    dealt(table, clock)
    casual.leave(table.pk, anna.player_id)
    assert chips(anna) == 900
    play_hand(table)
    assert dealt(table, clock) == []
    assert chips(anna) in (990, 1010)
    casual.leave(table.pk, boris.player_id)
    assert (bool(fresh(table).closed_at), chips(anna) + chips(boris)) == (True, 2000)


def test_sitting_out_and_coming_back(clock):
    anna, *_ = people = members(3)
    table = casual_table(people)
    casual.sit_out(table.pk, anna.player_id)
    assert dealt(table, clock) == ["Борис", "Clara"]
    casual.stay(table.pk, anna.player_id)
    play_hand(table)
    assert dealt(table, clock) == ["Anna", "Борис", "Clara"]


def test_a_chair_is_not_kept_for_ever(clock):
    anna, *_ = people = members(3)
    table = casual_table(people)
    casual.sit_out(table.pk, anna.player_id)
    clock.shift(600)
    dealt(table, clock)
    assert (len(look(table).seated), chips(anna)) == (2, 1000)


def test_a_top_up_waits_for_the_hand_and_stops_at_the_buy_in(clock):
    people = members(2)
    table = casual_table(people)
    dealt(table, clock)
    for person in people:
        casual.top_up(table.pk, person.player_id)
    play_hand(table)
    assert [chips(person) for person in people] == [900, 900]
    dealt(table, clock)
    assert sorted(look(table).hand.stacks) == [100, 110]
    assert sorted(map(chips, people)) == [890, 900]


def test_a_player_with_no_stack_is_dealt_in_again_after_a_top_up(clock):
    table = casual_table(members(2), buy_in=10)
    dealt(table, clock)
    play_hand(table)
    assert dealt(table, clock) == []
    casual.top_up(table.pk, table.seats.get(stack__balance=0).player_id)
    assert len(dealt(table, clock)) == 2


def test_a_newcomer_waits_for_a_carried_bank_or_pays_one_share(clock):
    *people, payer, waiter = members(5)
    table = with_a_carried_bank(people, clock, chairs=5, ante=7)
    carried = look(table).bank
    for person in (payer, waiter):
        casual.sit(table.pk, person.player_id)
    casual.pay_in(table.pk, payer.player_id)
    assert dealt(table, clock) == ["Anna", "Борис", "Clara", "Дима"]
    assert (look(table).hand.carried, look(table).hand.stacks[3]) == (carried + 7, 493)


def test_a_leaver_gives_up_their_claim_while_two_go_on(clock):
    anna, *_ = people = members(3)
    table = with_a_carried_bank(people, clock)
    carried, stack = look(table).bank, seat(table, anna).stack.balance
    casual.leave(table.pk, anna.player_id)
    assert dealt(table, clock) == ["Борис", "Clara"]
    assert (look(table).hand.carried, chips(anna)) == (carried, 500 + stack)


def test_when_too_few_go_on_the_bank_is_split_with_those_who_left(clock):
    anna, boris, _ = people = members(3)
    table = with_a_carried_bank(people, clock)
    carried, stack = look(table).bank, seat(table, anna).stack.balance
    casual.leave(table.pk, anna.player_id)
    casual.sit_out(table.pk, boris.player_id)
    assert dealt(table, clock) == []
    assert (look(table).bank, chips(anna)) == (0, 500 + stack + carried // 3)


def test_a_closed_table_shows_what_everybody_really_won_or_lost(clock):
    people = members(3)
    table = with_a_carried_bank(people, clock)
    for person in people:
        casual.leave(table.pk, person.player_id)
    results = public_view(look(table))["results"]
    nets = {row["name"]: row["stack"] - row["bought_in"] for row in results}
    assert nets == {person.username: chips(person) - 1000 for person in people}
    assert list(nets.values()) == sorted(nets.values(), reverse=True)


def test_a_table_that_wakes_does_not_show_its_old_hand_again(clock):
    anna, _ = people = members(2)
    table = casual_table(people, hand_pause_ms=3000)
    dealt(table, clock)
    play_hand(table)
    casual.sit_out(table.pk, anna.player_id)
    dealt(table, clock)
    casual.stay(table.pk, anna.player_id)
    view = public_view(look(table))
    assert (view["status"], view["hand"], view["next_in_ms"]) == ("waiting", None, 3000)


def hands_played_asleep(table, sleeper, clock):
    """Hands that the clock finished for the sleeper, and the bank when they were sat out."""
    while not seat(table, sleeper).sat_out_at:
        bank = look(table).bank
        to_move = look(table).to_move
        if to_move and to_move.player != sleeper.player:
            play(table)
        else:
            wait_for_deadline(table, clock)
    return seat(table, sleeper).hands, bank


def test_a_sleeper_is_sat_out_once_the_bank_is_empty(clock):
    people = members(2)
    assert hands_played_asleep(casual_table(people), people[0], clock) == (1, 0)


def test_a_sleeper_is_sat_out_after_three_hands_whatever_the_bank(clock):
    people = members(7)
    hands, bank = hands_played_asleep(
        casual_table(people, chairs=7, deal_series="01"), people[0], clock
    )
    assert (hands, bank) == (3, 210)


def test_an_abandoned_table_closes_and_returns_every_stack(clock):
    people = members(3)
    table = casual_table(people)
    play_out(table, clock, asleep=people)
    assert sum(map(chips, people)) == 3000


def test_a_table_waits_longer_for_a_host_who_is_looking_at_it(clock):
    anna = member("Anna")
    table = casual_table([anna])
    for minutes, is_open in ((30, True), (30, False)):
        clock.shift(minutes * 60)
        presence.report({changes.topic(table.pk): Counter([anna.player_id])})
        wait_for_deadline(table, clock)
        assert (fresh(table).closed_at is None) == is_open
    assert chips(anna) == 1000


def test_a_rematch_brings_the_players_to_one_new_table(clock):
    *people, stranger = members(3)
    table = casual_table(people, rotations=1, is_listed=False, turn_seconds=8)
    with pytest.raises(Refusal, match="no_rematch"):
        casual.rematch(table.pk, people[0].player_id)
    play_out(table, clock)
    with pytest.raises(Refusal, match="no_rematch"):
        casual.rematch(table.pk, stranger.player_id)
    [new] = {casual.rematch(table.pk, person.player_id).table for person in people * 2}
    assert (new.seats.count(), new.is_listed, new.turn_seconds) == (2, False, 8)


def test_a_rematch_that_closes_is_withdrawn_from_the_table_before_it(
    clock, django_capture_on_commit_callbacks
):
    anna, _ = people = members(2)
    table = casual_table(people, rotations=1)
    play_out(table, clock)
    new = casual.rematch(table.pk, anna.player_id).table
    offered = look(table)
    assert public_view(offered)["rematch_open"]
    with django_capture_on_commit_callbacks(execute=True):
        casual.leave(new.pk, anna.player_id)
    assert not public_view(look(table))["rematch_open"]
    assert fresh(table).version > offered.table.version


def test_somebody_who_leaves_has_a_total_of_their_stays_and_their_bots(clock):
    anna, boris, _ = people = members(3)
    table = casual_table(people)
    casual.add_bot(table.pk, anna.player_id, "greedy", 3)
    assert own_chips(table.pk, anna.player) == (800, None, None)
    for _stay in range(2):
        casual.sit(table.pk, anna.player_id)
        casual.pay_in(table.pk, anna.player_id)
        assert "Anna" in dealt(table, clock)
        while (live := look(table)).to_move:
            is_a_bot = live.to_move.player.is_house_bot
            wait_for_deadline(table, clock) if is_a_bot else play(table)
        casual.leave(table.pk, anna.player_id)
    wallet, net, bots_net = own_chips(table.pk, anna.player)
    assert bots_net
    assert wallet == chips(anna) == 1000 + net + bots_net
    assert own_chips(table.pk, boris.player) == (900, None, None)


def test_a_member_called_to_a_tournament_is_stood_up(clock):
    anna, boris, clara = members(3)
    cup, table = tournament_of([anna, clara]), casual_table([anna, boris])
    dealt(table, clock)
    start(cup, clock)
    while look(table).to_move:
        play(table) if look(table).to_move.player == boris.player else wait_for_deadline(
            table, clock
        )
    dealt(table, clock)
    assert [each.player.name for each in look(table).seated] == ["Борис"]
    assert chips(anna) in (890, 910)
    with pytest.raises(Refusal, match="seated_elsewhere"):
        casual.sit(table.pk, anna.player_id)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_people_do_no_chip_is_lost(clock, seed):
    rng, people = Random(seed), members(6)
    table = casual_table(people[:4], chairs=5, buy_in=40, deal_series=f"{seed:02}")
    actions = [casual.sit] * 4 + [casual.pay_in, casual.top_up, casual.stay] * 2
    actions += [casual.sit_out, casual.leave, moves.come_back]
    for _ in range(300):
        if fresh(table).closed_at:
            break
        stir(table, clock, rng, people, actions)
    play_out(table, clock, asleep=people)
    assert sum(map(chips, people)) == 6000
    assert table.hands.count() > 3


def test_the_form_opens_a_table_or_says_why_not(client):
    client.force_login(member("Anna"))
    values = {"chairs": 3, "ante": 5, "buy_in": 100, "pace": "quick", "by_link": "on"}
    assert "at least 25" in client.post("/tables/new/", values | {"buy_in": 24}).text
    assert "Not enough chips" in client.post("/tables/new/", values | {"buy_in": 1001}).text
    assert not Table.objects.exists()
    url = client.post("/tables/new/", values).url
    table = Table.objects.get()
    assert (url, table.chairs, table.turn_seconds) == (table.get_absolute_url(), 3, 8)
    client.logout()
    assert table.code not in client.get("/").text


def test_a_game_of_set_length_ends_even_if_somebody_leaves_in_its_last_hand(clock):
    anna, _ = people = members(2)
    table = casual_table(people, rotations=1)
    dealt(table, clock)
    play_hand(table)
    dealt(table, clock)
    casual.leave(table.pk, anna.player_id)
    play_hand(table)
    dealt(table, clock)
    assert (bool(fresh(table).closed_at), sum(map(chips, people))) == (True, 2000)
    casual.leave(table.pk, anna.player_id)  # a repeat is no error


def test_a_newcomer_never_pays_more_than_the_share_that_they_agreed_to(clock):
    *people, newcomer = members(5)
    table = with_a_carried_bank(people, clock, chairs=5)
    casual.sit(table.pk, newcomer.player_id)
    casual.pay_in(table.pk, newcomer.player_id)
    casual.leave(table.pk, people[0].player_id)
    assert newcomer.username not in dealt(table, clock)
    assert seat(table, newcomer).stack.balance == 500


def test_taking_the_seat_back_from_the_clock_does_not_cancel_leaving(clock):
    anna, _ = people = members(2)
    table = casual_table(people)
    dealt(table, clock)
    casual.leave(table.pk, anna.player_id)
    table.seats.update(timeouts_in_a_row=2)
    moves.come_back(table.pk, anna.player_id)
    assert (seat(table, anna).is_away, seat(table, anna).is_leaving) == (False, True)


def test_a_member_at_a_tournament_table_cannot_stay_at_a_casual_one(clock):
    anna, boris, clara = members(3)
    cup, table = tournament_of([anna, clara]), casual_table([anna, boris])
    start(cup, clock)
    casual.stay(table.pk, anna.player_id)
    assert (dealt(table, clock), chips(anna)) == ([], 900)


def test_sitting_out_after_asking_for_a_top_up_holds(clock):
    people = members(2)
    table = casual_table(people, buy_in=10)
    dealt(table, clock)
    for person in people:
        casual.top_up(table.pk, person.player_id)
        casual.sit_out(table.pk, person.player_id)
    play_hand(table)
    assert dealt(table, clock) == []


def test_a_sleeper_is_not_dealt_in_once_a_split_has_emptied_the_bank(clock):
    sleeper, *others, newcomer = members(4)
    table = with_a_carried_bank([sleeper, *others], clock)
    table.seats.filter(player=sleeper.player).update(timeouts_in_a_row=2)
    casual.sit(table.pk, newcomer.player_id)
    for person in others:
        casual.leave(table.pk, person.player_id)
    assert dealt(table, clock) == []


def test_somebody_who_sits_down_starts_stopped_clocks(clock):
    *people, newcomer = members(3)
    table = casual_table(people)
    dealt(table, clock)
    attendance.handle_disconnect(table.pk)
    casual.sit(table.pk, newcomer.player_id)
    assert fresh(table).deserted_at is None


def test_sitting_down_again_and_again_is_limited(clock):
    anna, boris = members(2)
    table = casual_table([anna])
    for _ in range(casual.MAX_BUY_INS_PER_MINUTE):
        casual.sit(table.pk, boris.player_id)
        casual.leave(table.pk, boris.player_id)
    with pytest.raises(Refusal, match="too_fast"):
        casual.sit(table.pk, boris.player_id)


@pytest.mark.parametrize("column", ["bought", "final_stack"])
def test_verify_catches_a_casual_result_that_was_tampered_with(column):
    anna = member("Anna")
    table = casual_table([anna])
    casual.leave(table.pk, anna.player_id)
    table.seats.update(**{column: 7})
    assert "brought and took away" in next(verification.problems())
    table.seats.update(**{column: 100})


def test_the_number_of_hands_holds_while_a_player_who_went_broke_tops_up(clock):
    table = casual_table(members(3), buy_in=10, rotations=3)
    wait_for_deadline(table, clock)
    planned = set()
    for _hand in range(3):
        play_hand(table)
        live = look(table)
        planned.add(live.hands_planned)
        assert len(live.able_to_play) < 3
        for seat in live.seated:
            if seat not in live.able_to_play:
                casual.top_up(table.pk, seat.player_id)
        wait_for_deadline(table, clock)
        planned.add(look(table).hands_planned)
    assert planned == {9}
