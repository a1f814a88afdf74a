"""Who stands on a finished tournament's podium."""

import pytest

from gorbclub.desk.members import closure
from gorbclub.desk.merging import relations
from tests.scenes.real_card_scenes import agree, evening, in_play, order, seated_at
from tests.scenes.season_scenes import finish, finished, written_down
from tests.support.club import fresh, members, rule
from tests.support.past import past_event
from tournaments.results.podiums import podium, winners
from tournaments.rounds import progress

pytestmark = pytest.mark.usefixtures("db", "clock")


def steps(cup):
    return [(each.place, each.player) for each in podium(fresh(cup))]


def test_the_first_three_stand_on_it_once_it_has_finished():
    a, b, c, d = members(4)
    cup = written_down([[d, c, b, a]], added_prize=100)
    assert podium(cup) == []
    assert steps(finish(cup)) == [(1, d.player), (2, c.player), (3, b.player)]
    assert [each.prize for each in podium(fresh(cup))] == [50, 30, 20]


def test_two_players_make_two_steps_and_somebody_absent_makes_none():
    a, b, c = members(3)
    assert steps(finished(a, b, c, absent=[c])) == [(1, a.player), (2, b.player)]


def test_a_shared_place_with_real_cards_leaves_out_the_next_step():
    cup = evening(members(4), round_count=1, shares_ties=True, break_seconds=0)
    [match] = in_play(cup)
    agree(match, order(1, 1, 3, 4))
    progress.advance(cup.pk)
    assert [(each.place, each.is_shared) for each in podium(fresh(cup))] == [
        (1, True),
        (1, True),
        (3, False),
    ]
    first = {each.player for each in winners([cup])[cup.pk]}
    assert first == {each.player for each in seated_at(match)[:2]}


def test_a_disqualified_winner_steps_down(organizer):
    a, b, c = members(3)
    cup = finished(a, b, c)
    rule(organizer, cup, "disqualification", entry=a.player.entries.get())
    assert steps(cup) == [(1, b.player), (2, c.player)]


def test_a_past_event_has_the_steps_that_are_known():
    a, b, c = members(3)
    cup = past_event("2025-02-14", {a: 2, b: 3, c: 7}, field_size=20)
    assert steps(cup) == [(2, a.player), (3, b.player)]
    assert winners([cup]) == {}


def test_a_merged_winner_is_the_player_who_stayed_and_a_closed_one_has_no_name():
    a, b, stays = members(3)
    cup, name = finished(a, b), b.player.name
    relations.apply(stays, a)
    closure.close(b)
    first, second = podium(cup)
    assert (first.player, second.player) == (stays.player, b.player)
    assert name not in second.player.name


def test_a_list_of_winners_costs_one_query(django_assert_num_queries):
    a, b = members(2)
    cups = [finished(a, b), finished(b, a), written_down([[a, b]])]
    with django_assert_num_queries(1):
        named = {pk: [each.player.name for each in won] for pk, won in winners(cups).items()}
    assert named == {cups[0].pk: [a.player.name], cups[1].pk: [b.player.name]}
