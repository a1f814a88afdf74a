from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.seating import table_sizes
from tournaments.formats.swiss import seat_round


@pytest.mark.parametrize(
    ("players", "chosen", "sizes"),
    [
        (13, 4, [5, 4, 4]),
        (10, 4, [4, 3, 3]),
        (7, 2, [3, 2, 2]),
        (8, 7, [4, 4]),
        (2, 7, [2]),
        (1, 4, []),
        (0, 4, []),
    ],
)
def test_table_sizes(players, chosen, sizes):
    assert table_sizes(players, chosen) == sizes


@given(st.integers(2, 64), st.integers(2, 7), st.integers(0, 99))
def test_every_round_seats_everybody_once_however_many_repeats_it_takes(players, size, seed):
    rng, earlier = Random(seed), []
    for _ in range(6):
        tables = seat_round(rng.sample(range(players), players), earlier, size, rng)
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert 2 <= min(sizes) <= max(sizes) <= min(7, min(sizes) + 1)
        earlier += tables


def test_neighbours_in_the_standings_sit_together():
    tables = seat_round(range(8), [], 4, Random(0))
    assert [set(table) for table in tables] == [{0, 1, 2, 3}, {4, 5, 6, 7}]


def test_those_who_have_met_are_kept_apart_when_there_is_room():
    first = seat_round(range(16), [], 4, Random(0))
    second = seat_round(range(16), first, 4, Random(0))
    meetings = Counter(pair for table in first + second for pair in combinations(sorted(table), 2))
    assert max(meetings.values()) == 1
