import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from games import moves
from games.models import Seat
from games.rules.cards import Call
from realtime.refusals import Refusal
from tests.support.club import chips, command, look, member, members, table_of, tournament_of
from tournaments import entries, progress

pytestmark = pytest.mark.usefixtures("committing")


def at_once(*calls):
    """Run each call on a thread of its own, and return the codes of those refused."""
    line = threading.Barrier(len(calls))

    def run(call):
        line.wait()
        try:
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


def test_starting_a_round_twice_at_once_seats_each_player_once(clock):
    cup = tournament_of(members(5))
    clock.move_to(cup.starts_at)
    assert at_once(*[lambda: progress.advance(cup.pk)] * 3) == []
    assert Seat.objects.count() == 5


def test_of_two_look_alike_names_at_once_one_is_refused():
    assert at_once(lambda: member("Вера"), lambda: member("Bepa")) == ["name_taken"]
