from collections import Counter
from random import Random

import pytest

from tournaments.formats.seating import meetings, repeats
from tournaments.formats.seating.planning import plan_meetings
from tournaments.formats.seating.sizes import table_sizes


def plan(players, size, rounds, seed=0, earlier=(), apart=(), planned=()):
    """A plan, checked to seat everybody once a round at tables of the right sizes."""
    players = range(players) if isinstance(players, int) else players
    sizes = table_sizes(len(players), size)
    made = plan_meetings(players, sizes, rounds, earlier, apart, Random(seed), planned)
    assert len(made) == rounds
    for tables in made:
        assert sorted(player for table in tables for player in table) == sorted(players)
        assert [len(table) for table in tables] == sizes
    return made


def test_repeats_are_meetings_beyond_each_pairs_first():
    assert repeats([]) == 0
    assert repeats([[[0, 1, 2], [3, 4]], [[1, 0, 3], [2, 4]], [[0, 1], [4, 3, 2]]]) == 4


@pytest.mark.parametrize(
    "shape",
    [
        (15, 3, 7),
        (16, 4, 5),
        (20, 4, 5),
        (25, 5, 6),
        (28, 4, 7),
        (32, 4, 8),
        (28, 4, 9),
        (32, 4, 10),
    ],
    ids=str,
)
def test_the_social_golfer_optima_are_reached(shape):
    assert [repeats(plan(*shape, seed)) for seed in range(10)] == [0] * 10


@pytest.mark.parametrize(
    "shape",
    [(18, 3, 8), (27, 3, 13), (40, 4, 13), (49, 7, 8), (64, 4, 21), (31, 4, 10), (1000, 7, 63)],
    ids=str,
)
def test_the_same_constructions_serve_other_fields(shape):
    assert repeats(plan(*shape)) == 0


@pytest.mark.parametrize("players", [2, 4, 6, 10, 22, 64])
def test_heads_up_everybody_meets_everybody_once(players):
    assert repeats(plan(players, 2, players - 1)) == 0


@pytest.mark.parametrize("players", [5, 7, 9, 15])
def test_an_odd_heads_up_field_all_meet_too(players):
    assert len(meetings(plan(players, 2, players - 1))) == players * (players - 1) // 2


@pytest.mark.parametrize("shape", [(6, 2, 10), (9, 3, 8), (16, 4, 10)], ids=str)
def test_twice_the_rounds_has_everybody_meet_twice(shape):
    assert set(meetings(plan(*shape)).values()) == {2}


@pytest.mark.parametrize(
    ("players", "size", "rounds", "odd"),
    [(5, 2, 5, 3), (15, 2, 5, 3), (23, 4, 5, 3), (41, 4, 4, 5), (201, 4, 20, 5)],
)
def test_the_odd_sized_table_is_shared(players, size, rounds, odd):
    made = plan(players, size, rounds)
    turns = Counter(p for tables in made for t in tables if len(t) == odd for p in t)
    counts = [turns[player] for player in range(players)]
    assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("shape", [(4, 2, 3), (8, 4, 4), (13, 4, 5), (16, 4, 5)], ids=str)
def test_pairs_are_kept_apart_however_many_repeats_it_takes(shape):
    assert (0, 1) not in meetings(plan(*shape, apart=[(1, 0), (2, 999)]))


def test_keeping_pairs_apart_costs_no_repeat_if_the_design_has_room():
    apart = [(0, 1), (1, 2), (5, 20)]
    made = plan(28, 4, 7, apart=apart)
    assert repeats(made) == 0
    assert meetings(made).keys().isdisjoint(apart)


def test_earlier_rounds_count():
    earlier = plan(16, 4, 5)[:3]
    assert repeats(earlier + plan(16, 4, 2, seed=1, earlier=earlier)) == 0


def test_a_withdrawal_costs_no_repeat_if_the_old_plan_is_given():
    old = plan(28, 4, 9)
    assert repeats(old[:2] + plan(range(1, 28), 4, 7, earlier=old[:2], planned=old[2:])) == 0


@pytest.mark.parametrize("seed", range(25))
def test_any_field_is_planned_and_planned_again_when_it_changes(seed):
    rng = Random(seed)
    members, size, rounds = rng.sample(range(500), 70), rng.randint(2, 7), rng.randint(1, 6)
    count, played = rng.randint(2, 64), rng.randrange(rounds)
    apart = [tuple(rng.sample(members, 2)) for _ in range(3)]
    old = plan(members[:count], size, rounds, seed, apart=apart)
    changed = members[rng.randint(0, min(3, count - 2)) : count + rng.randint(0, 3)]
    plan(changed, size, rounds - played, seed, old[:played], apart, old[played:] * (seed % 2))


def test_nobody_or_no_rounds_need_no_tables():
    assert plan(0, 4, 2) == [[], []]
    assert plan(8, 4, 0) == []


def test_a_seed_gives_the_same_plan_again():
    assert plan(14, 4, 4, seed=1) == plan(14, 4, 4, seed=1) != plan(14, 4, 4, seed=2)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("sizes", "rounds"), [([3, 2, 2], 3), ([4, 3, 3, 3], 4)])
def test_nobody_has_the_odd_table_every_round_where_that_saves_no_repeat(sizes, rounds, seed):
    plan = plan_meetings(range(sum(sizes)), sizes, rounds, [], [], Random(seed))
    assert (repeats(plan), set.intersection(*(set(tables[0]) for tables in plan))) == (0, set())
