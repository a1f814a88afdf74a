import pytest
from hypothesis import given
from hypothesis import strategies as st

from banks import ledger
from tests.support.club import members, play_to_the_end, start, tournament_of
from tournaments.formats import FORMATS
from tournaments.models import Tournament, TournamentSettings


def minutes(players=16, **settings):
    return Tournament(**settings).estimated_length(players).total_seconds() / 60


def test_two_rotations_at_four_seats_are_about_fifteen_minutes():
    assert minutes(round_count=1, arrival_seconds=0) == pytest.approx(15, abs=0.5)


def test_breaks_come_only_between_rounds():
    assert minutes(break_seconds=600) - minutes(break_seconds=0) == pytest.approx(40, abs=0.1)


def test_one_table_of_five_holds_up_every_round():
    assert minutes(13) > minutes(13, no_larger=True) == minutes(16)


def test_a_time_cap_shortens_a_round_but_does_not_end_it():
    assert 5 < minutes(round_count=1, time_cap_minutes=5) < minutes(round_count=1)
    assert minutes(time_cap_minutes=30) == minutes()


def test_a_knockout_allows_for_shootouts():
    assert minutes(format="knockout") > minutes(round_count=3)


@pytest.mark.parametrize("key", FORMATS)
def test_every_format_has_a_length_for_any_headcount(key):
    for size in range(2, 8):
        assert all(minutes(players, format=key, table_size=size) > 0 for players in range(20))


@given(
    st.sampled_from(TournamentSettings.PrizeTable.values),
    st.integers(0, 10**10),
    st.integers(1, 2000),
)
def test_a_prize_table_pays_the_whole_pool_and_never_more_for_a_worse_place(table, pool, players):
    prizes = Tournament(prize_table=table).prizes(pool, players)
    assert sum(prizes) == pool
    assert prizes == sorted(prizes, reverse=True)
    assert len(prizes) <= players


@pytest.mark.parametrize(
    ("players", "prizes"), [(4, [1000]), (5, [667, 333]), (16, [480, 240, 160, 120])]
)
def test_the_growing_table_pays_a_quarter_of_the_field(players, prizes):
    assert Tournament(prize_table="growing").prizes(1000, players) == prizes


@pytest.mark.django_db
def test_a_tournament_pays_by_its_table_and_leaves_the_pool_empty(clock):
    cup = tournament_of(members(5), prize_table="growing", round_count=1, table_size=2)
    play_to_the_end(start(cup, clock), clock)
    assert [entry.prize for entry in cup.entries.order_by("place")] == [334, 166, 0, 0, 0]
    assert ledger.balance(cup.pool_id) == 0
