"""How a round's results are collected while its tables close."""

import pytest
from django.utils import timezone

from games.lifecycle.closing import close_now
from tests.support.club import fresh, member, open_tables, start, tournament_of, wait_for_deadline
from tests.support.effort import effort_of
from tournaments import tasks
from tournaments.models import Match
from tournaments.rounds import match_results, progress

pytestmark = pytest.mark.usefixtures("committing")


@pytest.fixture
def queued(monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.advance, "delay", queued.append)
    return queued


def cup_of(size, clock, **settings):
    people = [member(f"Player {size} {number}") for number in range(size)]
    return start(tournament_of(people, table_size=2, **settings), clock)


def taken_in():
    return Match.objects.exclude(finished_at=None).count()


def test_tables_that_close_together_queue_one_advance(clock, queued):
    cup = cup_of(12, clock)
    for table in open_tables(cup):
        close_now(table.pk)
    assert queued == [cup.pk]
    tasks.advance(cup.pk)
    assert fresh(cup).is_on_break


def test_results_share_a_look_each_second_and_the_last_waits_for_none(clock, queued):
    cup = cup_of(12, clock)
    first, *others, last = open_tables(cup)
    close_now(first.pk)
    tasks.advance(queued.pop())
    assert taken_in() == 1

    for table in others:
        close_now(table.pk)
    assert queued == []
    assert fresh(cup).due_at == timezone.now() + progress.RESULTS_INTERVAL
    close_now(last.pk)
    assert queued == [cup.pk]


def test_a_lost_advance_is_made_up_by_the_sweep(clock, queued):
    cup = cup_of(4, clock)
    for table in open_tables(cup):
        close_now(table.pk)
    queued.clear()
    clock.shift(progress.POLL_INTERVAL)
    tasks.enqueue_advance_if_due(cup.pk)
    tasks.advance(queued.pop())
    assert taken_in() == 2


def test_only_the_last_duplicate_table_to_finish_a_deal_queues_an_advance(clock, queued):
    cup = cup_of(6, clock, format="duplicate")
    *others, last = open_tables(cup)
    for table in others:
        wait_for_deadline(table, clock)
    assert queued == []
    wait_for_deadline(last, clock)
    assert queued == [cup.pk]


def test_a_batch_of_results_takes_no_more_statements_for_more_tables(clock, queued):
    def statements(size):
        cup = cup_of(size, clock)
        for table in open_tables(cup):
            close_now(table.pk)
        return len(effort_of(lambda: progress.advance(cup.pk)).queries)

    assert statements(4) == statements(20)


def test_more_results_than_a_batch_are_all_taken_in(clock, queued, monkeypatch):
    monkeypatch.setattr(match_results, "BATCH_SIZE", 2)
    cup = cup_of(10, clock)
    for table in open_tables(cup):
        close_now(table.pk)
    assert match_results.collect(cup, cup.rounds.get()) == 2
    progress.advance(cup.pk)
    assert (taken_in(), fresh(cup).is_on_break) == (5, True)
