from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.paper import Paper
from tournaments.formats import FORMATS
from tournaments.formats.ranking import Criterion
from tournaments.formats.scoring import chips_above_par, points_by_deal
from tournaments.formats.state import FormatSettings, MatchState, Result, TournamentState


@pytest.mark.parametrize("size", range(2, 8))
def test_bots_make_at_least_three_equal_tables_and_are_spread_over_tables_and_chairs(size):
    for count in range(2, 41):
        paper = Paper("duplicate", count, table_size=size, round_count=1)
        paper.play_round()
        tables = [table.chairs for table in paper.tables]
        assert {len(table) for table in tables} == {size}
        assert len(tables) == max(3, -(-count // size))
        for lines in (tables, list(zip(*tables, strict=True))):
            bots = [line.count(None) for line in lines]
            assert max(bots) - min(bots) <= 1


def three_tables():
    deals = [([10, 10], [-10, -10]), ([10, -10], [-10, 10]), ([10, -10], [-10, 10])]
    return [
        MatchState(
            1,
            table,
            [Result(table, deals=first), Result(None if table == 3 else 10 + table, deals=second)],
        )
        for table, (first, second) in enumerate(deals, 1)
    ]


def test_a_player_is_scored_only_against_those_who_held_the_same_cards():
    points = {player: each for (_, player), each in points_by_deal(three_tables()).items()}
    # Everybody wins the first deal from the first chair, so that is worth no more than losing it.
    assert points == {
        1: Fraction(3, 2),
        2: Fraction(3, 4),
        3: Fraction(3, 4),
        11: Fraction(1, 2),
        12: Fraction(5, 4),
    }


def test_nobody_is_scored_until_every_table_has_finished():
    first, *rest = three_tables()
    assert points_by_deal([replace(first, is_finished=False), *rest]) == {}


def test_chips_count_against_the_mean_of_those_with_the_same_cards():
    first, second, third = three_tables()
    assert chips_above_par([[first, second, third]]) == {1: 13, 2: -7, 3: -7, 11: -13, 12: 7}
    assert chips_above_par([[replace(first, is_void=True), second, third]]) == dict.fromkeys(
        [2, 3, 12], 0
    )
    assert chips_above_par([[replace(first, is_finished=False), second, third]]) == {}
    absent = replace(first, results=[replace(each, absent=True) for each in first.results])
    assert chips_above_par([[absent, second, third]]) == {2: -7, 3: -7, 11: -13, 12: 7}


def test_neither_good_cards_nor_a_voided_table_breaks_a_tie():
    def table(number, good, bad):
        won = Result(good, chips=30, hands_won=1, deals=[30])
        return MatchState(1, number, [won, Result(bad, chips=-30, deals=[-30])])

    void = MatchState(1, 3, [Result(3, deals=[30]), Result(None, deals=[-30])], is_void=True)
    rounds = [[table(1, None, 1), table(2, 2, None), void]]
    state = TournamentState(
        FormatSettings(2), [1, 2, 3], frozenset(), lots={1: 3, 2: 2, 3: 1}, rounds=rounds
    )
    ranks = FORMATS["duplicate"].ranking(state)
    assert [(rank.player, rank.ahead_on) for rank in ranks] == [
        (1, Criterion.LOT),
        (2, Criterion.LOT),
        (3, None),
    ]


def meetings_in(rounds):
    return Counter(pair for round_ in rounds for table in round_ for pair in combinations(table, 2))


@pytest.mark.parametrize(("count", "size", "rounds"), [(8, 2, 7), (9, 3, 4), (16, 4, 5), (4, 4, 1)])
def test_a_round_robin_left_to_itself_has_everybody_meet_once(count, size, rounds):
    played = Paper("round-robin", count, table_size=size).play_on()
    assert len(played) == rounds
    assert meetings_in(played) == Counter(combinations(range(1, count + 1), 2))


def test_the_rounds_played_are_those_planned():
    paper = Paper("round-robin", 13, round_count=4)
    paper.play_round()
    ahead = paper.format_rules.rounds_ahead(paper.state)
    assert paper.play_on() == [[sorted(table) for table in round_] for round_ in ahead]


def test_it_is_planned_again_around_those_who_leave():
    paper = Paper("round-robin", 12, table_size=2, round_count=5)
    played = [paper.play_round(), paper.play_round()]
    paper.leave(3, 7)
    played += paper.play_on()
    assert [len(round_) for round_ in played] == [6, 6, 5, 5, 5]
    assert set(meetings_in(played).values()) == {1}


@pytest.mark.parametrize(("count", "size"), [(6, 3), (12, 4), (13, 4), (7, 2)])
def test_it_takes_more_rounds_where_the_fewest_would_leave_some_unmet(count, size):
    played = Paper("round-robin", count, table_size=size).play_on()
    assert meetings_in(played).keys() == set(combinations(range(1, count + 1), 2))
