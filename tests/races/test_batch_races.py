"""Batches of steps from two processes, each with its own memory, at the same tables."""

import threading
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.db import locks, writer
from core.errors import Refusal
from games.engine import changes, deadlines, lock_waits, moves
from games.engine.changes import Step, changing
from games.fairness.contributions import contribute
from games.lifecycle import casual
from games.models import Contribution, Hand
from gorbclub.desk.members.name_changes import rename
from gorbclub.ops import verification
from gorbclub.ops.deadlines import outages
from tests.races.test_held_rows import held, movers
from tests.support.club import (
    casual_table,
    command,
    look,
    member,
    members,
    open_tables,
    start,
    table_of,
    tournament_of,
    wait_for_deadline,
)
from tests.support.racing import COMMITTING, WRITING, at_once, cut_in
from tests.support.server import TIMEOUT
from tournaments.rounds import progress

pytestmark = pytest.mark.usefixtures("committing")

RACES = {
    "in turn": at_once,
    "before the writes": partial(cut_in, before=WRITING),
    "before the commit": partial(cut_in, before=COMMITTING),
}
races = pytest.mark.parametrize("race", RACES.values(), ids=RACES)
MINE = "a1" * 32


class _MemoryOfTheThread(threading.local):
    def __init__(self):
        self.memory = changes.TableCache()

    def __getattr__(self, name):
        return getattr(self.memory, name)


@pytest.fixture(autouse=True)
def _a_memory_each(monkeypatch):
    monkeypatch.setattr(changes, "table_cache", _MemoryOfTheThread())


class Process:
    """Calling it runs its batch. It starts out remembering the tables of that."""

    def __init__(self, steps):
        self.steps, self.memory, self.answers = steps, changes.TableCache(), {}
        self.run([Step(step.key, lambda _live: None) for step in steps])

    def __call__(self):
        self.run(self.steps)

    def run(self, steps):
        before, changes.table_cache.memory = changes.table_cache.memory, self.memory
        for step, outcome in zip(steps, Step.run_all(steps), strict=True):
            is_refused = isinstance(outcome.failure, Refusal)
            self.answers[step.key] = outcome.failure.code if is_refused else outcome.get()
        changes.table_cache.memory = before


def move_at(table):
    live = look(table)
    return moves.make_move.later(table.pk, live.to_move.player_id, command(live))


def one_move_from_the_end(table):
    while not (live := look(table)).state.after(live.state.legal[0]).outcome:
        move_at(table)()
    return table


@pytest.fixture
def tables():
    """At each, the next move ends the hand and pays out."""
    people = members(6)
    return [one_move_from_the_end(table_of(people[at : at + 2])) for at in (0, 2, 4)]


@races
def test_moves_that_reach_two_processes_are_made_once_and_get_the_same_answer(tables, race):
    made = [len(movers(table)) for table in tables]
    steps = [move_at(table) for table in tables]
    one, other = Process(steps), Process(steps[::-1])
    race(one, other)
    assert one.answers == other.answers == {t.pk: look(t).table.version for t in tables}
    assert [len(movers(table)) - 1 for table in tables] == made
    assert list(verification.problems()) == []


@races
def test_of_two_moves_for_one_turn_in_overlapping_batches_one_is_stale(tables, race):
    one, other = (Process([move_at(table) for table in some]) for some in (tables[:2], tables[1:]))
    race(one, other)
    first, shared, last = (look(table).table for table in tables)
    assert (one.answers[first.pk], other.answers[last.pk]) == (first.version, last.version)
    assert {one.answers[shared.pk], other.answers[shared.pk]} == {shared.version, "stale"}
    assert list(verification.problems()) == []


@races
def test_two_processes_that_meet_the_same_deadlines_deal_once(tables, race):
    for table in tables:
        move_at(table)()
    steps = [deadlines.meet_deadline.later(table.pk) for table in tables]
    one, other = Process(steps), Process(steps)
    race(one, other)
    assert all(one.answers[table.pk] != other.answers[table.pk] for table in tables)
    assert [look(table).hand_number for table in tables] == [2, 2, 2]
    assert list(verification.problems()) == []


def contributions_at(tables):
    seats = [look(table).seated[0] for table in tables]
    return Process(
        [contribute.later(s.table_id, s.player_id, s.table.commitment_id, MINE) for s in seats]
    )


@races
@pytest.mark.parametrize("order", [1, -1], ids=["sent first", "dealt first"])
def test_randomness_that_races_a_batch_of_deals_is_in_the_deck_or_refused(race, order):
    people = members(4)
    tables = [casual_table(people[at : at + 2], deal_series="") for at in (0, 2)]
    sending = contributions_at(tables)
    dealing = Process([deadlines.meet_deadline.later(table.pk) for table in tables])
    race(*[sending, dealing][::order])
    for table in tables:
        in_the_deck = Hand.objects.get(table=table).proof().contributions
        assert (sending.answers[table.pk], in_the_deck) in ((None, (MINE,)), ("not_collecting", ()))
    assert list(verification.problems()) == []


@races
@pytest.mark.parametrize("order", [1, -1], ids=["sent first", "dealt first"])
def test_the_same_holds_for_the_commitment_that_duplicate_tables_share(
    race, order, clock, monkeypatch
):
    # The first table then deals alone, and the others hold no lock that the sender needs.
    monkeypatch.setattr("tournaments.rounds.bulk_actions.TABLES_PER_STEP", 1)
    cup = start(tournament_of(members(6), format="duplicate", table_size=2), clock)
    tables = sorted(open_tables(cup), key=lambda table: table.pk)
    monkeypatch.setattr("games.lifecycle.between_hands.table_held.send", lambda *_, **__: None)
    for table in tables:
        wait_for_deadline(table, clock)
    sending = contributions_at(tables[1:])
    race(*[sending, partial(progress.advance, cup.pk)][::order])
    accepted = list(sending.answers.values()).count(None)
    assert set(sending.answers.values()) <= {None, "not_collecting"}
    assert Contribution.objects.count() == accepted
    assert [hand.proof().contributions for hand in Hand.objects.all()] == [(MINE,) * accepted] * 3
    assert list(verification.problems()) == []


@pytest.mark.postgresql_only
@pytest.mark.parametrize(
    "row", [lambda table: table, lambda table: table.bank], ids=["own", "bank"]
)
def test_a_batch_that_meets_a_held_row_commits_the_rest_and_comes_back(tables, row, settings):
    settings.LOCK_TIMEOUT_SECONDS = TIMEOUT
    steps, gate = [move_at(table) for table in tables], threading.Event()
    with held(row(tables[1])):
        writer.submit(gate.wait)
        first, waiting, last = [writer.submit(step) for step in steps]
        gate.set()
        first.result(TIMEOUT), last.result(TIMEOUT)
        assert [table.hands.get(number=1).result is None for table in tables] == [0, 1, 0]
    assert waiting.result(TIMEOUT) == tables[1].hands.get(number=1).moves[-1].version
    assert writer.failures() == 0
    writer.stop()  # or its timers would deal in the middle of the check
    assert list(verification.problems()) == []


@pytest.mark.postgresql_only
def test_a_batch_waits_for_only_one_of_the_tables_that_a_hung_process_holds(tables):
    steps = [move_at(table) for table in tables]
    queries = CaptureQueriesContext(connection)
    with held(tables[0]), held(tables[1]), locks.timeout(locks.SHORT_TIMEOUT), queries:
        outcomes = Step.run_all(steps)
    assert [locks.is_timeout(outcome.failure) for outcome in outcomes] == [True, True, False]
    at_tables = [each["sql"] for each in queries if 'FROM "games_table"' in each["sql"]]
    assert sum(sql.endswith("FOR NO KEY UPDATE") for sql in at_tables) == 1


@pytest.mark.postgresql_only
def test_an_outage_is_forgiven_at_every_held_table_though_only_one_was_waited_for(tables):
    with held(tables[0]), held(tables[1]):
        outages.restart_clocks()
    assert [lock_waits.delayed_this_turn(look(table).table) for table in tables] == [
        True,
        True,
        False,
    ]


def test_a_member_who_is_renamed_while_sitting_down_is_shown_by_the_new_name():
    olga, (host, late) = member("Olga", role="organizer"), members(2)
    table, names = casual_table([host]), []

    def sit():
        casual.sit(table.pk, late.player_id)
        with changing(table.pk) as live:
            names.append(live.seat_of(late.player_id).player.name)

    assert cut_in(partial(rename, late, olga, "Боря"), sit, before=COMMITTING) == []
    assert names == ["Боря"]
