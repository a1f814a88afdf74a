from fractions import Fraction

import pytest

from tournaments.formats.seating.sizes import odd_sizes, table_sizes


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


def test_the_organizer_can_ask_for_no_larger_tables():
    assert table_sizes(13, 4, no_larger=True) == [4, 3, 3, 3]


@pytest.mark.parametrize("no_larger", [False, True])
@pytest.mark.parametrize("chosen", range(2, 8))
def test_any_headcount_is_seated_whole_and_as_near_the_chosen_size_as_it_can_be(chosen, no_larger):
    for players in [*range(2, 130), 1000, 1001]:
        sizes = table_sizes(players, chosen, no_larger)
        odd_heads_up = chosen == 2 and players % 2
        largest = 3 if odd_heads_up else chosen if no_larger else 7
        assert sum(sizes) == players
        assert sizes == sorted(sizes, reverse=True)
        assert 2 <= sizes[-1] <= sizes[0] <= min(largest, sizes[-1] + 1)
        means = [Fraction(players, tables) for tables in range(1, players)]
        nearest = min(abs(mean - chosen) for mean in means if 2 <= mean <= largest)
        assert abs(Fraction(players, len(sizes)) - chosen) == nearest


def test_the_odd_size_is_the_one_that_fewest_tables_have():
    assert odd_sizes([[5, 4, 4], [4, 3, 3], [4, 4, 3], [4, 4], []]) == [5, 4, 3, None, None]


def test_of_two_equally_rare_sizes_the_less_usual_is_odd():
    assert odd_sizes([[4, 4], [4, 3], [5, 4]]) == [None, 3, 5]
