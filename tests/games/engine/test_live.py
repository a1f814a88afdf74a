"""A page may open at any instant, even between two of the queries that read its first view."""

from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction

from games.engine.table_view import views_of
from games.lifecycle import casual, closing
from tests.support.club import casual_table, look, members, play, play_hand, wait_for_deadline

pytestmark = pytest.mark.django_db


def view_cut_into(table, change, at):
    """The view that is read if `change` comes just before query number `at`, if there is one."""
    queries, is_changed = count(), False

    def cut_in(execute, *query):
        nonlocal is_changed
        if next(queries) == at:
            is_changed = True
            change()
        return execute(*query)

    with connection.execute_wrapper(cut_in):
        view = views_of(look(table))
    return view if is_changed else None


def test_whatever_happens_as_a_view_is_read_it_is_one_whole_version(clock):
    *people, newcomer = members(3)
    table = casual_table(people)
    deal = partial(wait_for_deadline, table, clock)
    sit = partial(casual.sit, table.pk, newcomer.player_id)
    end_hand, close = partial(play_hand, table), partial(closing.close_now, table.pk)
    for change in (deal, partial(play, table), sit, end_hand, deal, close):
        if change is deal:
            clock.move_to(look(table).table.due_at)
        before = views_of(look(table))
        for at in count():
            with transaction.atomic():
                seen = view_cut_into(table, change, at)
                after = views_of(look(table))
                transaction.set_rollback(True)
            if seen is None:
                break
            assert before["version"] < after["version"]
            assert seen in (before, after)
        assert at >= 3  # the table, its seats and its version again
        change()
