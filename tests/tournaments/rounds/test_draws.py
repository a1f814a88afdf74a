"""A draw is made with no lock held, so anything can happen meanwhile."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core import pool
from games.models import Seat
from tests.support.club import fresh, members, open_tables, play_to_the_end, start, tournament_of
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.formats import FORMATS
from tournaments.formats.base import Format
from tournaments.formats.state import Draw
from tournaments.models import Match, Placing, Round
from tournaments.rounds import draws, progress, tables

pytestmark = pytest.mark.django_db


@pytest.fixture
def meanwhile(monkeypatch):
    """Do something once, while the next draw is being computed."""

    def meanwhile(action):
        def compute(function, *arguments):
            monkeypatch.undo()
            action()
            return function(*arguments)

        monkeypatch.setattr(pool, "compute", compute)

    return meanwhile


def fail():
    raise OSError("The worker was killed")


def test_somebody_who_withdraws_during_the_draw_is_not_seated(clock, meanwhile):
    anna, *_ = people = members(5)
    cup = tournament_of(people)
    meanwhile(lambda: registration.retire(cup.pk, anna.player))
    start(cup, clock)
    assert (Seat.objects.count(), anna.player.seats.count()) == (4, 0)


def test_a_tournament_cancelled_during_the_draw_opens_no_table(clock, meanwhile, organizer):
    cup = tournament_of(members(2))
    meanwhile(lambda: organizer_actions.cancel(cup.pk, "Fire drill", organizer))
    assert (start(cup, clock).status, cup.rounds.count(), cup.due_at) == ("cancelled", 0, None)


def test_a_draw_that_is_lost_is_made_again(clock, meanwhile):
    cup = tournament_of(members(2))
    meanwhile(fail)
    with pytest.raises(OSError, match="killed"):
        start(cup, clock)
    progress.advance(cup.pk)
    assert fresh(cup).due_at == cup.starts_at + draws.DRAW_TIMEOUT
    clock.move_to(cup.due_at)
    progress.advance(cup.pk)
    assert len(open_tables(cup)) == 1


def test_a_round_is_stored_whole_and_its_tables_open_after_a_crash(clock, monkeypatch):
    cup = tournament_of(members(7), table_size=2)
    monkeypatch.setattr(tables, "BATCH_SIZE", 1)
    monkeypatch.setattr(tables.time, "sleep", lambda _: fail())
    with pytest.raises(OSError, match="killed"):
        start(cup, clock)
    monkeypatch.undo()
    assert (Placing.objects.count(), len(open_tables(cup))) == (7, 1)
    assert progress.due_tournaments().exists()
    progress.advance(cup.pk)
    assert (Seat.objects.count(), len(open_tables(cup))) == (7, 3)


def test_a_seating_that_fails_half_stored_leaves_nothing_and_is_drawn_again(clock, monkeypatch):
    cup = tournament_of(members(5), table_size=2)
    with monkeypatch.context() as patch:
        patch.setattr(draws, "_fillers", lambda *_: fail())  # between matches and placings
        with pytest.raises(OSError, match="killed"):
            start(cup, clock)
    assert (Round.ever_drawn.count(), Match.ever_drawn.count()) == (0, 0)
    clock.move_to(fresh(cup).due_at)
    progress.advance(cup.pk)
    assert sorted(table.chairs for table in open_tables(cup)) == [2, 3]


def test_seating_a_round_takes_no_more_statements_for_more_tables(clock):
    counts = []
    for bots in (4, 8, 32):  # the first also opens the mint of table chips
        cup = tournament_of([])
        registration.set_bots(cup.pk, "greedy", bots)
        with CaptureQueriesContext(connection) as queries:
            start(cup, clock)
        counts.append(len(queries))
    assert counts[1] == counts[2]


class KingOfTheHill(Format):
    key, name, summary = "king", "King of the hill", "The two leaders play, again and again."

    def draw(self, state, rng):
        return Draw.of([[rank.player for rank in self.ranking(state)[:2]]])


def test_a_new_format_is_one_class(clock, monkeypatch, client):
    monkeypatch.setitem(FORMATS, "king", KingOfTheHill())
    cup = tournament_of(members(3), format="king")
    play_to_the_end(cup, clock)
    assert (cup.status, Seat.objects.count()) == ("finished", 4)
    assert "The two leaders play" in client.get(cup.get_absolute_url()).text
