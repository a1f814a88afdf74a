from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tournaments.formats.seating import meetings, repeats
from tournaments.formats.seating.by_standing import seat_by_standing
from tournaments.formats.seating.designs.longest import circle_rounds
from tournaments.formats.seating.sizes import odd_sizes, table_sizes


def play(players, size, rounds, seed=0, apart=()):
    rng, played = Random(seed), []
    for _ in range(rounds):
        ranked = rng.sample(range(players), players)
        played.append(seat_by_standing(ranked, table_sizes(players, size), played, apart, rng))
    return played


def every_seating(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for mates in combinations(players[1:], size - 1):
            for rest in every_seating([p for p in players[1:] if p not in mates], other_sizes):
                yield [[players[0], *mates], *rest]


@pytest.mark.parametrize("players", [8, 40, 1000])
def test_neighbours_in_the_standings_sit_together_with_the_leaders_first(players):
    ranked = Random(0).sample(range(5000), players)
    tables = seat_by_standing(ranked, table_sizes(players, 4), [], [], Random(0))
    assert [set(t) for t in tables] == [set(ranked[top : top + 4]) for top in range(0, players, 4)]


@pytest.mark.parametrize("players", [8, 40])
def test_a_repeat_is_avoided_by_the_smallest_step_in_the_standings(players):
    tables = seat_by_standing(range(players), [2] * (players // 2), [[[0, 1]]], [], Random(0))
    assert [set(table) for table in tables[:3]] == [{0, 2}, {1, 3}, {4, 5}]


@pytest.mark.parametrize("seed", range(40))
def test_every_round_seats_everybody_once_whoever_comes_and_goes(seed):
    rng, played = Random(seed), []
    members, size = rng.randint(2, 64), rng.randint(2, 7)
    apart = [(rng.randrange(70), rng.randrange(70)) for _ in range(5)]
    for _ in range(5):
        ranked = rng.sample(range(members), rng.randint(max(2, members - 4), members))
        sizes = table_sizes(len(ranked), size)
        played.append(tables := seat_by_standing(ranked, sizes, played, apart, rng))
        assert sorted(player for table in tables for player in table) == sorted(ranked)
        assert sorted(map(len, tables)) == sorted(sizes)
        assert ranked[0] in tables[0]


@pytest.mark.parametrize(
    ("players", "size"),
    [(5, 2), (6, 2), (7, 2), (8, 2), (10, 2), (7, 3), (9, 3), (9, 4), (10, 4), (13, 7)],
)
def test_no_seating_has_fewer_repeats(players, size):
    seatings = [
        meetings([tables]).keys()
        for tables in every_seating(range(players), table_sizes(players, size))
    ]
    for seed in range(3):
        played = play(players, size, 9, seed)
        for round_, tables in enumerate(played):
            met = meetings(played[:round_]).keys()
            assert len(met & meetings([tables]).keys()) == min(len(met & s) for s in seatings)


@pytest.mark.parametrize(("players", "size", "odd"), [(7, 2, 3), (9, 2, 3), (10, 4, 4), (8, 3, 2)])
def test_of_the_seatings_with_fewest_repeats_none_shares_the_odd_table_better(players, size, odd):
    met, turns = set(), Counter()

    def at_odd_table(tables):
        return [player for table in tables if len(table) == odd for player in table]

    def faults(tables):
        had = [turns[player] for player in at_odd_table(tables)]
        most = max(turns.values(), default=0)
        return len(met & meetings([tables]).keys()), had.count(most), sum(had)

    seatings = list(every_seating(range(players), table_sizes(players, size)))
    for tables in play(players, size, 8):
        assert faults(tables) == min(map(faults, seatings))
        met.update(meetings([tables]))
        turns.update(at_odd_table(tables))


@pytest.mark.parametrize(
    ("players", "size"), [(5, 2), (7, 2), (9, 2), (7, 3), (8, 3), (10, 3), (9, 4), (11, 4)]
)
def test_nobody_has_the_odd_table_every_round_if_sparing_them_costs_no_repeat(players, size):
    [odd] = odd_sizes([sizes := table_sizes(players, size)])
    seatings = [
        (meetings([tables]).keys(), {p for table in tables if len(table) == odd for p in table})
        for tables in every_seating(range(players), sizes)
    ]
    for seed in range(20):
        played, always = play(players, size, 4, seed), set(range(players))
        for round_, tables in enumerate(played):
            met = meetings(played[:round_]).keys()
            cost = len(met & meetings([tables]).keys())
            fewest = min(len(always & at) for pairs, at in seatings if len(met & pairs) <= cost)
            always &= {player for table in tables if len(table) == odd for player in table}
            assert len(always) == fewest, seed


def test_a_dead_end_costs_one_repeat_and_not_the_round():
    # The only pairs left make two triangles, and three cannot pair off.
    earlier = [[[one, 3 + (one + shift) % 3] for one in range(3)] for shift in range(3)]
    tables = seat_by_standing(range(6), [2, 2, 2], earlier, [], Random(0))
    assert repeats([*earlier, tables]) == 1


@pytest.mark.parametrize("left", [1, 2, 3])
@pytest.mark.parametrize("players", [12, 18, 20, 32])
def test_the_last_pairings_without_a_repeat_are_found(players, left):
    rng = Random(0)
    earlier = circle_rounds(players, players - 1 - left)
    ranked = rng.sample(range(players), players)
    tables = seat_by_standing(ranked, [2] * (players // 2), earlier, [], rng)
    assert repeats([*earlier, tables]) == 0


def test_a_thousand_players_meet_nobody_twice_in_ten_rounds():
    rng, played = Random(0), []
    for _ in range(10):  # standings that never change are the hardest
        played.append(seat_by_standing(range(1000), [4] * 250, played, [], rng))
    assert repeats(played) == 0


@pytest.mark.parametrize(("players", "size"), [(4, 2), (8, 4), (13, 4), (30, 7), (100, 5)])
def test_pairs_are_kept_apart_however_many_repeats_it_takes(players, size):
    met = meetings(play(players, size, 6, apart=[(0, 1), (3, 2), (0, 999)]))
    assert (0, 1) not in met
    assert (2, 3) not in met


def test_a_pair_that_cannot_be_kept_apart_is_still_seated():
    assert sorted(seat_by_standing([7, 8, 9], [3], [], [(7, 8)], Random(0))[0]) == [7, 8, 9]


@pytest.mark.parametrize(
    ("players", "size", "rounds", "odd"),
    [(5, 2, 5, 3), (33, 2, 8, 3), (41, 4, 5, 5), (63, 4, 8, 3), (201, 4, 10, 5)],
)
def test_the_odd_sized_table_goes_round_while_that_costs_no_repeat(players, size, rounds, odd):
    played = play(players, size, rounds)
    turns = Counter(p for tables in played for t in tables if len(t) == odd for p in t)
    counts = [turns[player] for player in range(players)]
    assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("sizes", [[0, 0, 0], [1, 0, 0], [1, 1, 0], [2, 1, 1], [1] * 20 + [2, 0]])
def test_tables_that_bots_will_fill_may_have_one_player_or_none(sizes):
    rng, played = Random(0), []
    for _ in range(3):
        played.append(seat_by_standing(range(sum(sizes)), sizes, played, [], rng))
        assert sorted(map(len, played[-1])) == sorted(sizes)


def test_sizes_that_do_not_fit_the_headcount_are_an_error():
    with pytest.raises(ValueError, match="5 players cannot fill 4 chairs"):
        seat_by_standing(range(5), [2, 2], [], [], Random(0))


def test_chairs_are_shuffled():
    firsts = {seat_by_standing(range(4), [4], [], [], Random(seed))[0][0] for seed in range(30)}
    assert firsts == {0, 1, 2, 3}


def test_a_seed_gives_the_same_rounds_again():
    assert play(21, 4, 4, seed=1) == play(21, 4, 4, seed=1)


@pytest.mark.parametrize(("players", "size", "odd"), [(17, 4, 5), (27, 5, 6)])
def test_nobody_is_pinned_to_the_odd_sized_table_to_save_repeats(players, size, odd):
    played = play(players, size, 5)
    turns = Counter(p for tables in played for t in tables if len(t) == odd for p in t)
    assert max(turns.values()) < turns.total() / players + 2
