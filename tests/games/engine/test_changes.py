import time
from dataclasses import replace
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext

from banks import ledger
from banks.ledger import Line
from banks.models import Account, Reason
from core.db import writer
from core.errors import Refusal
from core.sockets import push
from games import verification
from games.engine import attendance, changes, chips, deadlines, moves
from games.engine.changes import Step, changing
from games.engine.table_view import views_of
from games.house_bots import house_bots
from games.lifecycle import casual, closing
from games.models import Hand, Table
from tests.support.club import (
    casual_table,
    command,
    look,
    members,
    play,
    stir,
    table_of,
    wait_for_deadline,
)
from tests.support.server import TIMEOUT

pytestmark = pytest.mark.usefixtures("committing")


def stored(live):
    seats = [
        {k: v for k, v in vars(seat).items() if k not in ("_state", "chips")}
        for seat in live.seated
    ]
    return views_of(live), seats, live.state


def test_a_cached_table_is_always_the_stored_one(clock):
    rng, people = Random(1), members(6)
    table = casual_table(people[:4], chairs=5, buy_in=40)
    actions = [casual.sit, casual.stay] * 3 + [casual.pay_in, casual.top_up, moves.come_back]
    actions += [
        casual.sit_out,
        casual.leave,
        lambda table_id, _: attendance.handle_disconnect(table_id),
    ]
    for _ in range(250):
        if look(table).table.closed_at:
            table = casual_table(people[:4], chairs=5, buy_in=40)
        with changing(table.pk) as cached:
            assert stored(cached) == stored(look(table))
        stir(table, clock, rng, people, actions)
    assert Hand.objects.count() > 3


@pytest.mark.parametrize("policy", [{}, {"reset_stack": 100, "time_cap_minutes": 1}])
def test_every_push_is_what_a_fresh_read_would_show(clock, monkeypatch, policy):
    table, pushed = table_of(members(3), **policy), []
    monkeypatch.setattr(push, "publish_now", pushed.extend)
    rng = Random(1)
    while not (live := look(table)).table.closed_at:
        move_at(table)() if live.to_move and rng.random() < 0.9 else wait_for_deadline(table, clock)
        views = [each for each in pushed if each["topic"] == changes.topic(table.pk)]
        assert views[-1] == views_of(look(table)) | {"topic": changes.topic(table.pk)}


def test_a_move_that_is_rolled_back_is_forgotten():
    table = table_of(members(2))
    with transaction.atomic():
        play(table)
        transaction.set_rollback(True)
    with changing(table.pk) as live:
        assert live.hand.moves == []


def move_at(table):
    live = look(table)
    return moves.make_move.later(table.pk, live.to_move.player_id, command(live))


def tables_of_two(count, **policy):
    people = members(2 * count)
    return [table_of(people[at : at + 2], **policy) for at in range(0, 2 * count, 2)]


def played(table):
    return len(look(table).hand.moves)


def test_two_processes_can_take_turns_at_one_table(clock, monkeypatch):
    rng, processes = Random(1), [changes.TableCache(), changes.TableCache()]
    table = table_of(members(3), rotations=2)
    while not look(table).table.closed_at:
        monkeypatch.setattr(changes, "table_cache", rng.choice(processes))
        move_at(table)() if look(table).to_move else wait_for_deadline(table, clock)
    assert list(verification.problems()) == []


@pytest.mark.parametrize("tables", [1, 12])
def test_a_batch_of_moves_checks_versions_once_and_writes_twice(tables, django_assert_num_queries):
    people = members(3)
    steps = [move_at(table_of(people)) for _ in range(tables)]
    with django_assert_num_queries(5):  # with BEGIN and COMMIT
        outcomes = Step.run_all(steps)
    assert [outcome.get() for outcome in outcomes] == [3] * tables


def test_deals_postings_and_closes_share_the_statements_of_their_batch(clock):
    bots = house_bots("random", 2)
    tables = [table_of(bots, deal_series="") for _ in range(20)]
    while due := list(Table.objects.filter(closed_at=None).values_list("pk", "due_at")):
        clock.move_to(max(due_at for _, due_at in due))
        with CaptureQueriesContext(connection) as queries:
            Step.run_all([deadlines.meet_deadline.later(pk) for pk, _ in due])
        # Leave out the queries of the tournaments app, which is told of each close.
        own = [each for each in queries if "tournaments_" not in each["sql"]]
        assert len(own) < len(tables)
    assert list(verification.problems()) == []


def test_a_refusal_spoils_no_other_step_of_its_batch():
    first, second = tables_of_two(2)
    live = look(first)
    stale = moves.make_move.later(
        first.pk, live.to_move.player_id, replace(command(live), version=0)
    )
    refused, made = Step.run_all([stale, move_at(second)])
    assert (refused.failure.code, made.failure) == ("stale", None)
    assert (played(first), played(second)) == (0, 1)


def test_what_a_step_did_before_it_refused_is_forgotten():
    first, second = tables_of_two(2)

    def half_done(live):
        live.seats[0].time_bank_ms = 7
        raise Refusal("no", "No.")

    Step.run_all([Step(first.pk, half_done), move_at(second)])
    with changing(first.pk) as live:
        assert live.seats[0].time_bank_ms != 7


def divide_by_zero(live):
    ledger.open_account(Account.Kind.POOL)
    return 1 / 0


def overdraw(live):
    chips.post(live, "k", Reason.SHARE, [Line(live.table.bank_id, live.seats[0].stack_id, 10**9)])


def dangle(live):  # foreign keys are checked only at the commit
    live.table.commitment_id = "0" * 64


@pytest.mark.parametrize("fault", [divide_by_zero, overdraw, dangle])
def test_a_step_that_breaks_its_batch_fails_alone(fault):
    first, broken, last = tables_of_two(3)
    before = look(broken).table.version
    outcomes = Step.run_all([move_at(first), Step(broken.pk, fault), move_at(last)])
    assert [bool(outcome.failure) for outcome in outcomes] == [False, True, False]
    assert (played(first), look(broken).table.version, played(last)) == (1, before, 1)
    assert not Account.objects.filter(kind=Account.Kind.POOL)


def test_a_batch_that_is_not_committed_is_neither_pushed_nor_cached(monkeypatch):
    tables, pushed = tables_of_two(2), []
    steps = [move_at(table) for table in tables]
    monkeypatch.setattr(push, "publish_now", pushed.append)
    full = OperationalError("full")
    with patch.object(connection, "commit", side_effect=full), pytest.raises(OperationalError):
        Step.run_all(steps)
    assert pushed == []
    Step.run_all(steps)
    assert ([played(table) for table in tables], [len(each) for each in pushed]) == ([1, 1], [2])


def test_the_writer_times_a_pause_that_it_began_and_needs_no_sweep():
    [bot], [anna] = house_bots("greedy", 1), members(1)
    table = table_of([anna, bot], bot_pause_ms=20, trick_pause_ms=0, hand_pause_ms=20)
    writer.submit(Step(table.pk, lambda live: setattr(live, "changed", True))).result()
    give_up = time.monotonic() + TIMEOUT
    while (live := look(table)).hand_number < 2:
        assert time.monotonic() < give_up
        if live.to_move and live.to_move.player_id == anna.player_id:
            writer.submit(move_at(table)).result()
    assert {move.mover for move in table.hands.get(number=1).moves} == {"player", "bot"}


@pytest.mark.parametrize(("late", "moved"), [(0, 1), (2, 0)])
def test_a_timer_that_an_outage_made_late_leaves_its_table_to_the_sweep(clock, late, moved):
    timers = []
    with patch.object(writer, "submit_later", lambda _wait, work: timers.append(work)):
        table = table_of(house_bots("greedy", 2))
    clock.move_to(look(table).table.due_at + timedelta(seconds=late))
    for _ in range(2):
        timers[-1]()
    assert played(table) == moved


def test_no_timer_is_set_on_a_persons_turn():
    [table] = tables_of_two(1)
    with patch.object(writer, "submit_later") as submit_later:
        move_at(table)()
    submit_later.assert_not_called()


def test_each_table_has_a_mint_of_its_own():
    tables = tables_of_two(2, stack=70)
    closing.close_now(tables[0].pk)
    assert [ledger.balance(table.mint_id) for table in tables] == [0, -140]


def test_a_change_to_a_seat_alone_is_saved_under_a_new_version():
    table = table_of(members(2))
    version = look(table).table.version
    with changing(table.pk) as live:
        live.seats[1].time_bank_ms = 7
    assert (look(table).seats[1].time_bank_ms, look(table).table.version) == (7, version + 1)


def test_a_posting_that_is_made_again_counts_once():
    table = table_of(members(2))
    with changing(table.pk) as live:
        for _ in range(2):
            chips.post(live, "k", Reason.SHARE, [Line(live.seats[0].stack_id, table.bank_id, 5)])
    assert live.balances == look(table).balances
