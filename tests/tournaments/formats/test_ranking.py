from fractions import Fraction

import pytest

from tournaments.formats import FORMATS
from tournaments.formats.state import FormatSettings, MatchState, Result, TournamentState


def ranking(*rounds, lots=(), adjustments=()):
    matches = [
        [MatchState(number, table, results) for table, results in enumerate(tables, 1)]
        for number, tables in enumerate(rounds, 1)
    ]
    players = sorted({each for round_ in matches for m in round_ for each in m.players})
    lots = dict.fromkeys(players, 0) | dict(lots)
    state = TournamentState(
        FormatSettings(), players, frozenset(), lots, matches, adjustments=dict(adjustments)
    )
    return {rank.player: rank for rank in FORMATS["swiss"].ranking(state)}


def test_opponents_points_come_before_chips():
    ranks = ranking(
        [[Result(1, 1), Result(2, 2)], [Result(3, 1, chips=500), Result(4, 2)]],
        [[Result(1, 1), Result(2, 2)], [Result(4, 1), Result(3, 2)]],
        [[Result(2, 1), Result(4, 2)], [Result(1, 1), Result(3, 2)]],
    )
    assert [(p, rank.merits["opponents"]) for p, rank in ranks.items()] == [
        (1, 3),
        (2, 7),
        (3, 5),
        (4, 3),
    ]
    assert [rank.ahead_on for rank in ranks.values()] == ["points", "opponents", "opponents", None]


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ({"chips": 10}, {"hands_won": 5}, "net"),
        ({"hands_won": 1}, {}, "hands_won"),
        ({}, {}, "lot"),
    ],
)
def test_then_chips_then_hands_won_then_the_lot(first, second, reason):
    lots = {2: 1} if reason == "lot" else {1: 1}
    ranks = ranking([[Result(1, 1, **second), Result(2, 1, **first)]], lots=lots)
    assert (ranks[2].place, ranks[2].ahead_on, ranks[1].place) == (1, reason, 2)


def test_a_larger_table_is_not_worth_more_opponents_points():
    ranks = ranking([[Result(1, 1), Result(2, 1)], [Result(3, 1), Result(4, 1), Result(5, 1)]])
    assert {rank.merits["opponents"] for rank in ranks.values()} == {Fraction(1, 2)}


def test_a_penalty_does_not_cost_the_offenders_opponents():
    ranks = ranking([[Result(1, 2), Result(2, 1)]], adjustments={2: Fraction(-5)})
    assert (ranks[1].place, ranks[1].merits["opponents"]) == (1, 1)


def test_absence_never_scores_more_than_playing_and_losing():
    first = [[Result(1, 1), Result(2, 1), Result(3, 1)]]
    second = [[Result(1, 1), Result(2, 2, chips=-90), Result(3, 3, True, chips=80, hands_won=4)]]
    assert list(ranking(first, second)) == [1, 2, 3]
    assert ranking(first, second)[3].merits["net"] == 0
    stayed_away = [[Result(1, 1), Result(2, 2, chips=-90)]]
    assert list(ranking(first, stayed_away, lots={3: 9})) == [1, 2, 3]
