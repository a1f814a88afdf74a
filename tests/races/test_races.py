from functools import partial

import pytest

from accounts import wallets
from accounts.models import Club, Player
from banks.models import Account
from games.engine import deadlines, moves
from games.lifecycle import casual, closing, practice
from games.models import Mover, Seat, Table
from games.rules.cards import Call
from gorbclub.ops import verification
from gorbclub.web.daily_chips import top_up_if_broke
from tests.support.club import (
    casual_table,
    chips,
    command,
    fresh,
    look,
    member,
    members,
    open_tables,
    play_out,
    play_round,
    rule,
    start,
    table_of,
    tournament_of,
)
from tests.support.racing import (
    COMMITTING,
    at_once,
    cut_in,
    locking,
    without_locks,
    writing_nothing,
)
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.models import Placing, Round, Tournament
from tournaments.rounds import draws, progress

pytestmark = pytest.mark.usefixtures("committing")

STORING_A_ROUND = f'^INSERT INTO "{Round._meta.db_table}"'


def test_of_two_moves_at_once_one_is_stale():
    table = table_of(members(2))
    live = look(table)
    player = live.to_move.player_id
    calls = [partial(moves.make_move, table.pk, player, command(live, call)) for call in Call]
    assert at_once(*calls) == ["stale"]
    assert len(look(table).hand.moves) == 1


@pytest.mark.postgresql_only
def test_without_the_tables_lock_two_moves_are_acknowledged_and_one_is_lost():
    table = table_of(members(2))
    live = look(table)
    player = live.to_move.player_id
    calls = [partial(moves.make_move, table.pk, player, command(live, call)) for call in Call]
    with without_locks(Table):
        assert at_once(*calls) == []
    assert len(look(table).hand.moves) == 1


def test_one_command_sent_twice_at_once_is_made_once_and_answered_alike():
    table, answers = table_of(members(2)), []
    live = look(table)
    move = partial(moves.make_move, table.pk, live.to_move.player_id, command(live))

    def send():
        answers.append(move())

    assert cut_in(send, writing_nothing(send)) == []
    live = look(table)
    assert (answers, len(live.hand.moves)) == ([live.table.version] * 2, 1)


@pytest.fixture
def last_instant(clock):
    """A table whose turn has just run out, the player's move, and the sweep's."""
    table = table_of(members(2))
    live = look(table)
    clock.move_to(live.table.due_at)
    move = partial(moves.make_move, table.pk, live.to_move.player_id, command(live, Call.CHANGE))
    return table, move, partial(deadlines.meet_deadline, table.pk)


def test_a_move_that_is_just_ahead_of_its_timeout_stands_and_the_clock_does_nothing(last_instant):
    table, move, time_out = last_instant
    assert cut_in(move, writing_nothing(time_out)) == []
    assert [(each.action, each.mover) for each in look(table).hand.moves] == [
        ("change", Mover.PLAYER)
    ]


def test_a_move_that_is_just_behind_its_timeout_is_refused(last_instant):
    table, move, time_out = last_instant
    assert cut_in(time_out, move) == ["stale"]
    assert [(each.action, each.mover) for each in look(table).hand.moves] == [("keep", Mover.CLOCK)]


@pytest.mark.postgresql_only
def test_without_the_tables_lock_a_timeout_overwrites_an_acknowledged_move(last_instant):
    table, move, time_out = last_instant
    with without_locks(Table):
        assert cut_in(time_out, move) == []
    assert [(each.action, each.mover) for each in look(table).hand.moves] == [("keep", Mover.CLOCK)]


def test_one_wallet_cannot_be_spent_twice():
    anna = member("Anna")
    cups = [tournament_of([], buy_in=600) for _ in range(2)]
    calls = [partial(registration.join, cup.pk, anna.player) for cup in cups]
    assert at_once(*calls) == ["not_enough_chips"]
    assert chips(anna) == 400


@pytest.mark.postgresql_only
def test_without_the_locks_on_a_player_and_their_wallet_it_is_spent_twice():
    anna = member("Anna")
    cups = [tournament_of([], buy_in=600) for _ in range(2)]
    with without_locks(Player, Account):
        assert at_once(*[partial(registration.join, cup.pk, anna.player) for cup in cups]) == []
    assert (anna.player.entries.count(), chips(anna)) == (2, 400)
    assert list(verification.problems())


def test_chips_that_are_being_paid_cannot_also_be_taken_away(organizer):
    anna = member("Anna")
    join = partial(registration.join, tournament_of([], buy_in=600).pk, anna.player)
    take = partial(wallets.adjust, anna.player, -600, "A fine", organizer, token="once")
    assert cut_in(join, take, before=COMMITTING) == ["not_enough_chips"]
    assert chips(anna) == 400


def test_two_tournaments_that_start_at_once_do_not_both_seat_a_player(clock):
    anna, *others = members(5)
    cups = [tournament_of([anna, *pair]) for pair in (others[:2], others[2:])]
    clock.move_to(cups[0].starts_at)
    assert (
        cut_in(*(partial(progress.advance, cup.pk) for cup in cups), before=STORING_A_ROUND) == []
    )
    assert (anna.player.seats.count(), Seat.objects.count()) == (1, 5)


@pytest.mark.postgresql_only
def test_without_the_players_lock_two_tournaments_both_seat_them(clock):
    anna, *others = members(5)
    cups = [tournament_of([anna, *pair]) for pair in (others[:2], others[2:])]
    clock.move_to(cups[0].starts_at)
    with without_locks(Player):
        cut_in(*(partial(progress.advance, cup.pk) for cup in cups), before=STORING_A_ROUND)
    assert Placing.objects.filter(player=anna.player).count() == 2


def test_of_two_who_want_the_last_place_one_waits():
    anna, *others = members(3)
    cup = tournament_of([anna], max_players=2)
    assert at_once(*(partial(registration.join, cup.pk, each.player) for each in others)) == []
    assert (cup.entries.count(), cup.waiting_list.count()) == (2, 1)


@pytest.mark.postgresql_only
def test_without_the_tournaments_lock_both_get_the_last_place():
    anna, *others = members(3)
    cup = tournament_of([anna], max_players=2)
    with without_locks(Tournament):
        cut_in(*(partial(registration.join, cup.pk, each.player) for each in others))
    assert (cup.entries.count(), cup.waiting_list.count()) == (3, 0)


def test_starting_a_round_twice_at_once_seats_each_player_once(clock):
    cup = tournament_of(members(5))
    clock.move_to(cup.starts_at)
    assert at_once(*[lambda: progress.advance(cup.pk)] * 3) == []
    assert Seat.objects.count() == 5


def test_a_worker_that_takes_over_a_slow_draw_does_not_seat_the_round_again(clock):
    cup = tournament_of(members(5))
    clock.move_to(cup.starts_at)
    advance = partial(progress.advance, cup.pk)

    def take_over():
        Tournament.objects.exists()  # so that it waits for its turn
        clock.shift(draws.DRAW_TIMEOUT)
        advance()

    assert cut_in(advance, take_over, before=STORING_A_ROUND) == []
    assert (Round.ever_drawn.count(), Seat.objects.count()) == (1, 5)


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


@pytest.mark.postgresql_only
def test_without_the_players_lock_one_member_sits_at_two_tables():
    *hosts, anna = members(3)
    calls = [partial(casual.sit, casual_table([host]).pk, anna.player_id) for host in hosts]
    with without_locks(Player):
        assert at_once(*calls) == []
    assert anna.player.seats.filter(left_at=None).count() == 2


def test_cancelling_does_not_deadlock_with_a_table_that_is_closing(clock, organizer):
    cup = start(tournament_of(members(4), table_size=2), clock)
    last = max(table.pk for table in open_tables(cup))

    cancel = partial(organizer_actions.cancel, cup.pk, "Fire drill", organizer)
    assert cut_in(partial(closing.close_now, last), cancel, after=locking(Table)) == []
    assert open_tables(cup) == []


def test_prizes_do_not_deadlock_with_a_grant_to_a_winner(clock):
    founder, other = members(2)  # the first wallet is older than the mint, so it is locked first
    cup = start(tournament_of([founder, other], round_count=1, added_prize=50), clock)
    play_out(open_tables(cup)[0], clock)
    grant = partial(wallets.adjust, founder.player, 1, "Thanks", founder, token="once")
    assert cut_in(partial(progress.advance, cup.pk), grant, after=locking(Account)) == []
    assert chips(founder) + chips(other) == 2051


def test_a_top_up_and_a_buy_in_cannot_both_spend_a_wallets_last_chips():
    anna = member("Anna")
    table, cup = casual_table([anna], buy_in=500), tournament_of([], buy_in=500)
    Table.objects.update(buy_in=1000)
    top_up = partial(casual.top_up, table.pk, anna.player_id)
    assert set(at_once(top_up, partial(registration.join, cup.pk, anna.player))) <= {
        "not_enough_chips"
    }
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


def test_two_taps_on_practice_leave_one_table_open():
    assert at_once(*[partial(practice.start, member("Anna").player)] * 2) == []
    assert Table.objects.filter(closed_at=None).count() == 1


@pytest.mark.parametrize("ruling_is_first", [True, False])
def test_a_ruling_and_the_prizes_at_once_leave_the_ruling_paid(clock, organizer, ruling_is_first):
    cup = start(tournament_of(members(2), round_count=1, prize_shares="100"), clock)
    (table,) = open_tables(cup)
    play_out(table, clock)
    cheat, honest = (cup.entries.get(player=seat.player) for seat in table.seats.order_by("place"))
    ruling = partial(rule, organizer, cup, "disqualification", entry=cheat)
    calls = [ruling, partial(progress.advance, cup.pk)]
    assert cut_in(*calls if ruling_is_first else calls[::-1], before=COMMITTING) == []
    assert (chips(cheat), chips(honest)) == (900, 1100)
    assert list(verification.problems()) == []


def test_a_prize_that_is_spent_as_a_ruling_takes_it_back_is_not_taken_twice(clock, organizer):
    cup = start(tournament_of(members(2), round_count=1, prize_shares="100"), clock)
    play_round(cup, clock)
    cheat, honest = cup.entries.order_by("place")
    spend = partial(registration.join, tournament_of([], buy_in=1100).pk, cheat.player)
    ruling = partial(rule, organizer, cup, "disqualification", entry=cheat)
    assert cut_in(spend, ruling, before=COMMITTING) == []
    assert (chips(cheat), chips(honest), fresh(cheat).overpaid) == (0, 1100, 200)
    assert list(verification.problems()) == []
