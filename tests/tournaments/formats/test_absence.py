"""Absence never improves a place, and being drawn with no opponent never costs one."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests.support.paper import Paper
from tests.tournaments.formats.test_every_format import any_shape
from tournaments.formats import FORMATS
from tournaments.formats.state import Revision


def test_a_player_who_is_called_up_and_absent_stays_below_the_winner_of_a_semifinal():
    paper = Paper("knockout", 4, table_size=2)
    paper.play_round()
    paper.leave(1)
    [[_, called_up]] = paper.play_round(absent=[3, 4])
    assert paper.order[:2] == [2, 1]

    paper.state = replace(paper.state, revision=Revision.FIRST)
    assert paper.order[:3] == [2, called_up, 1]


def test_a_finalist_who_is_absent_stays_above_the_beaten_semifinalists():
    paper = Paper("knockout", 4, table_size=2)
    paper.play_round()
    paper.play_round(absent=[1])
    assert paper.order[:2] == [2, 1]


def absences(key):
    """Yield each absence as (state after its round, match, result), while players come and go."""
    for seed in range(120):
        rng = Random(f"{key} {seed}")
        count = rng.randint(2, 14)
        paper = Paper(key, count, seed, **any_shape(key, rng))

        def some(rng=rng, count=count):
            return [player for player in range(1, count + 1) if rng.random() < 0.15]

        while paper.play_round(lambda _, rng=rng: rng.randrange(5), absent=some()) is not None:
            for match in paper.state.rounds[-1]:
                yield from ((paper.state, match, each) for each in match.results if each.absent)
            paper.leave(*some())
            paper.come_back(*some(), *some())


def rank_of(player, key, state):
    return next(rank for rank in FORMATS[key].ranking(state) if rank.player == player)


def with_results(state, match, results):
    *earlier, latest = state.rounds
    latest = [replace(each, results=results) if each is match else each for each in latest]
    return replace(state, rounds=[*earlier, latest])


@pytest.mark.parametrize("key", FORMATS)
def test_absence_is_never_better_than_coming_last_of_those_present(key):
    cases = list(absences(key))
    assert len(cases) > 100
    for state, match, own in cases:
        present = sum(not each.absent for each in match.results)
        results = [
            replace(each, absent=each is not own, place=present + 1 + (each is not own))
            if each.absent
            else each
            for each in match.results
        ]
        had_she_played = rank_of(own.player, key, with_results(state, match, results))
        assert rank_of(own.player, key, state).place >= had_she_played.place, (state, own)


@pytest.mark.parametrize("key", FORMATS)
def test_absence_earns_nothing_that_giving_up_the_chair_would_not(key):
    for state, match, own in absences(key):
        vacated = [replace(each, player=None) if each is own else each for each in match.results]
        absent = rank_of(own.player, key, state).merits
        unseated = rank_of(own.player, key, with_results(state, match, vacated)).merits
        assert all(absent[each] <= unseated[each] for each in absent), (state, own)


def test_a_duplicate_round_among_bots_counts_the_mean_of_the_other_players():
    paper = Paper("duplicate", 5, round_count=1)
    [alone] = min(paper.play_round(), key=len)
    ranks = {rank.player: rank.merits for rank in paper.format_rules.ranking(paper.state)}
    others = [merits["points"] for player, merits in ranks.items() if player != alone]
    assert ranks[alone]["opponents"] == Fraction(sum(others), 4) > 0


@pytest.mark.parametrize("size", range(2, 8))
@pytest.mark.parametrize("count", range(2, 9))
def test_when_every_deal_is_level_the_draw_parts_nobody_in_duplicate(count, size):
    paper = Paper("duplicate", count, table_size=size, round_count=3)
    paper.play_on(strength=lambda _: 0)
    assert {rank.merits["opponents"] for rank in paper.format_rules.ranking(paper.state)} == {4.5}
