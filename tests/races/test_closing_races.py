"""An account is closed in one tab while its member, or an organizer, acts in another."""

from functools import partial

import pytest

from accounts.models import Player
from chat import messages
from chat.models import Line
from games.lifecycle import casual, practice
from games.lifecycle.closing import close_now
from games.models import Seat, Table
from gorbclub.desk.members import closure
from tests.support.club import (
    casual_table,
    chips,
    fresh,
    member,
    members,
    open_tables,
    play_to_the_end,
    start,
    tournament_of,
)
from tests.support.racing import COMMITTING, cut_in, locking
from tournaments.chat_room import TournamentRoomPolicy
from tournaments.control_room import substitutes
from tournaments.entries import registration

pytestmark = pytest.mark.usefixtures("committing")


@pytest.fixture
def zoya():
    return member("Зоя")


@pytest.fixture
def close(zoya):
    return partial(closure.close, zoya)


def test_an_account_that_is_closing_cannot_join_a_tournament(zoya, close):
    cup = tournament_of([])
    assert cut_in(close, partial(registration.join, cup.pk, zoya.player)) == ["suspended"]
    assert (cup.entries.count(), chips(zoya)) == (0, 1000)


def test_an_entry_made_just_before_the_closing_is_withdrawn(zoya, close):
    cup = tournament_of([])
    assert cut_in(partial(registration.join, cup.pk, zoya.player), close, before=COMMITTING) == []
    assert (cup.entries.count(), chips(zoya)) == (0, 1000)


def test_an_account_that_is_closing_cannot_sit_down(zoya, close):
    sit = partial(casual.sit, casual_table(members(1)).pk, zoya.player_id)
    assert cut_in(close, sit) == ["suspended"]


def test_a_seat_taken_just_before_keeps_the_account_open(zoya, close):
    sit = partial(casual.sit, casual_table(members(1)).pk, zoya.player_id)
    assert cut_in(sit, close, before=COMMITTING) == ["seated"]


@pytest.mark.parametrize("closing_is_first", [True, False])
def test_no_words_outlive_the_account(zoya, close, closing_is_first):
    calls = [
        close,
        partial(
            messages.say, TournamentRoomPolicy(), tournament_of([]).pk, zoya.player_id, "1", "Bye"
        ),
    ]
    cut_in(*calls if closing_is_first else calls[::-1], before=COMMITTING)
    assert fresh(zoya).closed_at
    assert not Line.objects.exclude(text="").exists()


def test_closing_does_not_deadlock_with_being_called_up_from_practice(
    zoya, close, clock, organizer
):
    practice.start(zoya.player)
    (table,) = open_tables(start(tournament_of(members(2)), clock))
    call_up = partial(
        substitutes.replace, table.match, table.seats.first().pk, zoya.player, "", organizer
    )
    assert cut_in(close, call_up, after=locking(Player)) == ["not_free"]
    assert not Seat.objects.exclude(replaced_by=None).exists()


def test_erasing_a_name_does_not_deadlock_with_a_table_that_shows_it(zoya, close, clock, organizer):
    anna, boris = members(2)
    play_to_the_end(start(tournament_of([zoya, anna], round_count=1), clock), clock)
    practice.start(zoya.player)
    (table,) = open_tables(start(tournament_of([anna, boris]), clock))
    Table.objects.filter(pk=table.pk).update(announcement="Goodbye, Зоя", opened_at=zoya.joined_at)
    assert cut_in(partial(close_now, table.pk), close, after=locking(Table)) == []
    assert "Зоя" not in fresh(table).announcement
