from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.support.paper import Paper
from tournaments.formats.brackets.bracket import Side


def level(_player):
    return 0


def test_heads_up_is_the_classic_bracket():
    paper = Paper("knockout", 8, table_size=2, third_place=True)
    assert paper.play_on() == [
        [[1, 8], [4, 5], [2, 7], [3, 6]],
        [[1, 4], [2, 3]],
        [[1, 2], [3, 4]],
    ]
    assert paper.order[:4] == [1, 2, 3, 4]


def test_top_seeds_get_the_byes():
    assert Paper("knockout", 5, table_size=2).play_on() == [[[4, 5]], [[1, 4], [2, 3]], [[1, 2]]]


def test_top_seeds_get_the_smaller_tables():
    assert Paper("knockout", 10).play_round() == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]


def test_those_who_go_on_from_one_table_are_parted():
    first, second, final = Paper("knockout", 16).play_on()
    assert first == [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]
    assert (second, final) == ([[1, 4, 6, 7], [2, 3, 5, 8]], [[1, 2, 3, 4]])


@pytest.mark.parametrize("size", range(2, 8))
def test_the_bracket_published_is_the_one_played_and_every_table_eliminates_somebody(size):
    for count in range(2, 65):
        paper = Paper("knockout", count, table_size=size, advancing=1 + count % (size - 1))
        nodes = paper.format_rules.bracket(paper.state).nodes
        rounds = paper.play_on()
        assert [len(node.sources) for node in nodes] == [len(t) for r in rounds for t in r]
        assert all(0 < node.advancing < len(node.sources) for node in nodes)
        assert paper.order[0] == 1


@pytest.mark.parametrize("size", range(2, 8))
def test_in_a_double_knockout_nobody_is_out_before_a_second_defeat(size):
    for count in range(2, 41):
        rng, paper = Random(count), Paper("double-knockout", count, table_size=size)
        paper.play_on(strength=lambda _, rng=rng: rng.random())
        defeats = Counter(
            result.player
            for match in paper.state.matches
            for result in match.results
            if result.place > match.advancing
        )
        champion, *rest = paper.order
        finalists = paper.state.rounds[-1][0].players if size > 3 else []
        assert defeats[champion] <= 1
        assert all(defeats[player] == 2 for player in rest if player not in finalists), count


def test_a_winner_from_the_lower_bracket_must_win_a_second_final():
    paper = Paper("double-knockout", 4, table_size=2)
    assert [paper.play_round() for _ in range(3)] == [[[1, 4], [2, 3]], [[1, 2], [3, 4]], [[2, 3]]]
    assert paper.format_rules.length(paper.state) == 4
    assert paper.play_round(lambda player: player) == [[1, 2]]
    assert paper.format_rules.bracket(paper.state).nodes[-1].side is Side.SECOND_FINAL
    assert paper.play_on() == [[[1, 2]]]
    assert paper.order == [1, 2, 3, 4]


def test_a_tie_goes_to_the_winner_of_the_shootout_and_then_to_the_higher_seed():
    paper = Paper("knockout", 4, table_size=2)
    paper.play_round(level, shootout={1: 2, 4: 1, 2: 1, 3: 1})
    assert paper.play_round(level) == [[2, 4]]
    assert paper.order[:2] == [2, 4]


def test_an_absent_players_place_goes_to_the_best_of_those_eliminated():
    paper = Paper("knockout", 8)
    assert paper.play_round(absent=[1, 4, 5]) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    paper.come_back(1)  # too late: the absent do not advance
    assert paper.play_round() == [[2, 3, 6, 8]]
    assert paper.order == [2, 3, 6, 8, 7, 1, 4, 5]


def test_so_does_the_place_of_somebody_who_withdraws_who_stays_above_those_beaten():
    paper = Paper("knockout", 8)
    paper.play_round()
    paper.leave(1)
    assert paper.play_round() == [[2, 3, 4, 5]]
    assert paper.order[:5] == [2, 3, 4, 5, 1]


def test_a_semifinalist_is_called_up_from_the_match_for_third():
    paper = Paper("knockout", 4, table_size=2, third_place=True)
    paper.play_round()
    paper.leave(1)
    final, third = paper.play_round()
    assert (final[0], sorted(final[1:] + third)) == (2, [3, 4])
    assert paper.tables[1].is_walkover


def test_sitting_a_round_out_is_no_way_past_it():
    paper = Paper("knockout", 8, table_size=2)
    paper.play_round()
    paper.leave(1)
    paper.play_round()
    paper.come_back(1)
    paper.leave(2)
    [final] = paper.play_round()
    assert (len(final), 1 in final) == (2, False)


def test_the_last_player_left_wins_by_walkovers():
    paper = Paper("knockout", 8, table_size=2)
    paper.play_round()
    paper.leave(1, 2, 3, 5, 6, 7, 8)
    assert (paper.play_on(), paper.order[0]) == ([[[4]], [[4]]], 4)


def test_a_pair_is_parted_at_their_first_tables_by_the_least_change_of_seeds():
    paper = Paper("knockout", 8, apart=[(1, 8)], table_size=2)
    assert paper.play_round() == [[1, 7], [4, 5], [2, 8], [3, 6]]


def test_a_playoff_is_seeded_by_the_swiss_rounds_and_decides_the_top_places():
    paper = Paper("swiss-playoff", 12, table_size=2, round_count=3, playoff_size=4)
    assert paper.format_rules.length(paper.state) == 5
    for _ in range(3):
        paper.play_round()
    swiss = paper.order
    paper.leave(swiss[1])
    first, second, third, fourth = swiss[0], *swiss[2:5]
    upset = {"strength": lambda player: swiss.index(player)}
    assert paper.play_round(**upset) == [sorted([first, fourth]), sorted([second, third])]
    paper.play_on(**upset)
    assert paper.order == [fourth, third, first, second, swiss[1], *swiss[5:]]


def test_an_absent_semifinalist_is_not_called_up_and_does_not_play_for_third():
    paper = Paper("knockout", 8, table_size=2, third_place=True)
    paper.play_round()
    paper.play_round(absent=[3])
    paper.come_back(3)
    paper.leave(1, 4)
    assert not any(3 in table for table in paper.play_round())


def test_a_finalist_who_leaves_does_not_take_third_place_from_those_who_play_for_it():
    paper = Paper("knockout", 8, table_size=2, third_place=True)
    paper.play_round()
    paper.play_round()
    paper.leave(1)
    final, third = paper.play_round()
    assert paper.order[:5] == [*final, *third, 1]


def test_a_bye_that_is_never_followed_by_play_ranks_below_playing_and_losing():
    paper = Paper("knockout", 3, table_size=2)
    paper.play_round()
    paper.leave(1)
    paper.play_on()
    assert paper.order == [2, 3, 1]


def test_a_playoff_parts_a_pair_too():
    format_settings = {"table_size": 2, "round_count": 1, "playoff_size": 4}
    free = Paper("swiss-playoff", 8, **format_settings)
    free.play_round()
    kept = Paper("swiss-playoff", 8, **format_settings)
    kept.state = replace(free.state, apart=[pair := tuple(free.play_round()[0])])
    assert [*pair] not in kept.play_round()
