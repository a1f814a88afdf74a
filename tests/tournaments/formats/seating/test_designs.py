from itertools import combinations, product
from random import Random

import pytest

from tournaments.formats.seating import repeats
from tournaments.formats.seating.designs.longest import longest_design
from tournaments.formats.seating.designs.rings import ring


@pytest.mark.parametrize("order", [2, 3, 4, 7, 8, 9, 12, 16, 25, 27, 30])
def test_a_ring_obeys_the_laws_that_the_designs_rest_on(order):
    numbers = ring(order)
    plus, times = numbers.plus, numbers.times
    for a, b, c in product(range(order), repeat=3):
        assert plus[plus[a][b]][c] == plus[a][plus[b][c]]
        assert times[a][plus[b][c]] == plus[times[a][b]][times[a][c]]
    for a, b in combinations(numbers.distinct, 2):
        difference = plus[b].index(a)
        assert sorted(times[difference]) == list(range(order))


@pytest.mark.parametrize("size", range(2, 8))
def test_a_design_seats_everybody_and_never_repeats_a_pair(size):
    for tables, rounds in product([*range(1, 17), 130], [3, 9, 20]):
        design = longest_design(tables, size, rounds, 2_000, Random(tables))
        assert 1 <= len(design) <= rounds
        assert repeats(design) == 0
        for seated in design:
            assert {len(table) for table in seated} == {size}
            assert sorted(p for table in seated for p in table) == list(range(tables * size))
