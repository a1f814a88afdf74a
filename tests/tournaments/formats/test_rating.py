from random import Random

import pytest

from tournaments.formats import FORMATS
from tournaments.formats.rating import SETTLED_SIGMA, START, Skill, changes, rated_tables, replay
from tournaments.formats.state import FormatSettings, MatchState, Result, TournamentState

PEOPLE = {entry: 100 + entry for entry in range(1, 7)}


def tables_of(key, *rounds):
    state = TournamentState(
        FormatSettings(round_count=1), range(1, 10), frozenset(), lots={}, rounds=rounds
    )
    return rated_tables(state, FORMATS[key].points(state), PEOPLE)


def test_bots_and_the_absent_are_left_out_of_a_table():
    results = [Result(9, 1), Result(1, 2), Result(None, 3), Result(2, 4), Result(3, 5, absent=True)]
    alone = [Result(4, 1), Result(8, 2)]
    assert tables_of("swiss", [MatchState(1, 1, results), MatchState(1, 2, alone)]) == [
        {101: 0, 102: 1}
    ]


def test_walkovers_and_shoot_outs_are_not_rated():
    tie = MatchState(1, 1, [Result(1, 1), Result(2, 1)], advancing=1, shootout={1: 2, 2: 1})
    walkover = MatchState(1, 2, [Result(3, 1), Result(4, 2)], is_walkover=True, advancing=2)
    assert tables_of("knockout", [tie, walkover]) == [{101: 0, 102: 0}]


def test_a_playoff_table_has_no_points_and_goes_by_place():
    swiss, final = (MatchState(n, 1, [Result(n, 1), Result(3 - n, 2)]) for n in (1, 2))
    assert tables_of("swiss-playoff", [swiss], [final]) == [{101: 0, 102: 1}, {102: 0, 101: 1}]


def test_in_duplicate_winning_less_than_others_with_the_same_cards_is_a_loss():
    round_ = [
        MatchState(1, n, [Result(2 * n - 1, 1, deals=[won]), Result(2 * n, 2, deals=[-won])])
        for n, won in ((1, 10), (2, 20), (3, 30))
    ]
    assert tables_of("duplicate", round_) == [{101: 1, 102: 0}, {103: 0, 104: 0}, {105: 0, 106: 1}]


def test_a_rating_moves_by_place_and_equals_move_alike():
    made = changes({}, [{1: 3, 2: 1, 3: 0, 4: 1}])
    mu = {player: change.after.mu for player, change in made.items()}
    assert mu[3] > mu[2] == pytest.approx(mu[4]) == pytest.approx(START)
    assert mu[3] - START == pytest.approx(START - mu[1])


def test_an_upset_moves_a_rating_more_and_a_draw_helps_the_weaker():
    def gain(opponent, rank):
        return changes({2: Skill(opponent)}, [{1: 0, 2: rank}])[1].after.mu - START

    assert gain(1700, 1) > gain(1300, 1) > 0
    assert gain(1700, 0) > 0 > gain(1300, 0)


def test_a_rating_is_provisional_for_about_twenty_tables_of_four():
    rng = Random(1)
    tables = [dict(zip(range(4), rng.sample(range(4), 4), strict=True)) for _ in range(25)]
    early, late = (replay({1: tables[:count]}).skills[0] for count in (18, 25))
    assert early.sigma > SETTLED_SIGMA > late.sigma


def test_ratings_find_the_odds_that_the_page_states():
    rng = Random(1)
    tables = [{1: int(rng.random() > 0.64), 2: 0.5} for _ in range(2000)]
    history = replay({n: tables[n : n + 20] for n in range(0, 2000, 20)})
    gaps = [made[1].after.mu - made[2].after.mu for made in history.changes.values()]
    assert 80 < sum(gaps) / len(gaps) < 120


@pytest.mark.parametrize(
    ("ranks", "mus"),
    [
        ([0, 1, 2, 3], [1416.93050128, 1503.955480704, 1574.55943931, 1462.43696839]),
        ([0, 0, 2, 3], [1415.153554402, 1508.500036537, 1574.55943931, 1462.43696839]),
        ([2, 1, 2, 0], [1407.951769303, 1503.911069537, 1571.772634551, 1468.048954124]),
        ([0, 0, 0, 0], [1411.543369024, 1499.413128344, 1577.261712077, 1465.242961257]),
    ],
)
def test_a_table_is_rated_as_the_first_release_stored_it(ranks, mus):
    """The figures are those of OpenSkill 6.2.0, which that release pinned."""
    skills = [Skill(1410.0, 25.0), Skill(1500.0, 40.0), Skill(1580.0, 31.0), Skill(1465.0, 18.0)]
    made = changes(dict(enumerate(skills)), [dict(enumerate(ranks))]).values()
    assert [each.after.mu for each in made] == pytest.approx(mus, abs=1e-9)
    sigmas = [24.844815839, 39.26277797, 30.692476626, 17.958169215]
    assert [each.after.sigma for each in made] == pytest.approx(sigmas, abs=1e-9)
