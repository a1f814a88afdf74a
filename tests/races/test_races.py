import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from accounts import wallets
from accounts.models import Club
from games import casual, closing, moves
from games.changes import changing
from games.models import Seat, Table
from games.rules.cards import Call
from gorbclub.daily_chips import top_up_if_broke
from realtime.refusals import Refusal
from tests.support.club import (
    casual_table,
    chips,
    command,
    look,
    member,
    members,
    open_tables,
    play_out,
    rule,
    start,
    table_of,
    tournament_of,
)
from tournaments import directing, entries, progress

pytestmark = pytest.mark.usefixtures("committing")


def at_once(*calls):
    """Run each call on a thread of its own, and return the codes of those refused."""
    line = threading.Barrier(len(calls))

    def dawdle(execute, *query):
        time.sleep(0.01)  # so that the calls overlap, and a missing lock shows
        return execute(*query)

    def run(call):
        line.wait()
        try:
            with connection.execute_wrapper(dawdle):
                call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return [code for code in threads.map(run, calls) if code]


def test_of_two_moves_at_once_one_is_stale():
    table = table_of(members(2))
    live = look(table)
    player = live.to_move.player_id
    calls = [partial(moves.make_move, table.pk, player, command(live, call)) for call in Call]
    assert at_once(*calls) == ["stale"]
    assert len(look(table).hand.moves) == 1


def test_one_wallet_cannot_be_spent_twice():
    anna = member("Anna")
    cups = [tournament_of([], buy_in=600) for _ in range(2)]
    calls = [partial(entries.join, cup.pk, anna.player) for cup in cups]
    assert at_once(*calls) == ["not_enough_chips"]
    assert chips(anna) == 400


def test_two_tournaments_that_start_at_once_do_not_both_seat_a_player(clock):
    anna, *others = members(5)
    cups = [tournament_of([anna, *pair]) for pair in (others[:2], others[2:])]
    clock.move_to(cups[0].starts_at)
    assert at_once(*(partial(progress.advance, cup.pk) for cup in cups)) == []
    assert (anna.player.seats.count(), Seat.objects.count()) == (1, 5)


def test_of_two_who_want_the_last_place_one_waits():
    anna, *others = members(3)
    cup = tournament_of([anna], max_players=2)
    assert at_once(*(partial(entries.join, cup.pk, each.player) for each in others)) == []
    assert (cup.entries.count(), cup.waiters.count()) == (2, 1)


def test_starting_a_round_twice_at_once_seats_each_player_once(clock):
    cup = tournament_of(members(5))
    clock.move_to(cup.starts_at)
    assert at_once(*[lambda: progress.advance(cup.pk)] * 3) == []
    assert Seat.objects.count() == 5


def test_of_two_look_alike_names_at_once_one_is_refused():
    assert at_once(lambda: member("Вера"), lambda: member("Bepa")) == ["name_taken"]


def test_two_members_cannot_take_the_last_chair():
    host, *others = members(3)
    table = casual_table([host], chairs=2)
    assert at_once(*[partial(casual.sit, table.pk, each.player_id) for each in others]) == [
        "table_full"
    ]


def test_one_member_cannot_sit_at_two_tables():
    *hosts, anna = members(3)
    calls = [partial(casual.sit, casual_table([host]).pk, anna.player_id) for host in hosts]
    assert at_once(*calls) == ["seated_elsewhere"]


def test_cancelling_does_not_deadlock_with_a_table_that_is_closing(clock, organizer):
    cup = start(tournament_of(members(4), table_size=2), clock)
    last = max(table.pk for table in open_tables(cup))

    def close_slowly():
        with changing(last) as live:
            time.sleep(1)  # long enough for the other to close the first table
            if not live.table.closed_at:
                closing.close(live)

    assert at_once(close_slowly, partial(directing.cancel, cup.pk, "Fire drill", organizer)) == []
    assert open_tables(cup) == []


def test_prizes_do_not_deadlock_with_a_grant_to_a_winner(clock):
    founder, other = members(2)  # the first wallet is older than the mint, so it is locked first
    cup = start(tournament_of([founder, other], round_count=1, added_prize=50), clock)
    play_out(open_tables(cup)[0], clock)

    def grant_again_and_again():
        for token in range(10):
            wallets.adjust(founder.player, 1, "Thanks", founder, token=str(token))

    assert at_once(partial(progress.advance, cup.pk), grant_again_and_again) == []
    assert chips(founder) + chips(other) == 2060


def test_a_top_up_and_a_buy_in_cannot_both_spend_a_wallets_last_chips():
    anna = member("Anna")
    table, cup = casual_table([anna], buy_in=500), tournament_of([], buy_in=500)
    Table.objects.update(buy_in=1000)
    top_up = partial(casual.top_up, table.pk, anna.player_id)
    assert set(at_once(top_up, partial(entries.join, cup.pk, anna.player))) <= {"not_enough_chips"}
    assert (chips(anna), table.seats.get().bought + 500 * cup.entries.count()) == (0, 1000)


def test_two_who_ask_for_a_rematch_at_once_get_one_table(clock):
    people = members(2)
    table = casual_table(people, rotations=1)
    play_out(table, clock)
    assert at_once(*[partial(casual.rematch, table.pk, each.player_id) for each in people]) == []
    assert Table.objects.get(closed_at=None).seats.count() == 2


def test_the_daily_top_up_is_given_once_to_two_tabs():
    Club.objects.create(pk=1, welcome_chips=1)
    anna = member("Anna")
    assert at_once(*[partial(top_up_if_broke, anna.player, Club.get())] * 2) == []
    assert chips(anna) == 100


def test_a_ruling_and_the_prizes_at_once_leave_the_ruling_paid(clock, organizer):
    cup = start(tournament_of(members(2), round_count=1, prize_shares="100"), clock)
    play_out(open_tables(cup)[0], clock)
    cheat, honest = cup.entries.all()
    ruling = partial(rule, organizer, cup, "disqualification", entry=cheat)
    assert at_once(ruling, partial(progress.advance, cup.pk)) == []
    assert (chips(cheat), chips(honest)) == (900, 1100)
