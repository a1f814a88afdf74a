from decimal import Decimal

import pytest

from core.errors import Refusal
from games.lifecycle.closing import close_now
from gorbclub.ops import verification
from tests.support.club import (
    chips,
    fresh,
    members,
    open_tables,
    play_round,
    play_to_the_end,
    rule,
    start,
    tournament_of,
)
from tournaments.entries import registration
from tournaments.models import Match
from tournaments.results.standings import standings
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db


def end_level(cup):
    """A table closed before its first deal leaves everybody with the same stack and tricks."""
    for table in open_tables(cup):
        close_now(table.pk)
    progress.advance(cup.pk)


def seeds(cup):
    return [cup.entries.get(pk=pk).player for pk in fresh(cup).plan.content["seeds"]]


def test_a_tie_is_played_off_for_one_rotation_with_no_extra_hands(clock):
    cup = start(tournament_of(members(4), format="knockout", rotations=3), clock)
    end_level(cup)
    [shootout] = open_tables(cup)
    assert (fresh(cup).is_running, shootout.match.is_shootout) == (True, True)
    play_round(cup, clock)
    assert (shootout.hands.count(), cup.status) == (4, "finished")
    assert shootout.seats.get(player=standings(cup)[0].entry.player).place == 1
    assert list(verification.problems()) == []


def test_a_shootout_that_settles_nothing_goes_to_the_higher_seed(clock):
    cup = start(tournament_of(members(2), format="knockout", table_size=2), clock)
    end_level(cup)
    end_level(cup)
    assert [row.entry.player for row in standings(fresh(cup))] == seeds(cup)
    assert (cup.status, Match.objects.count()) == ("finished", 2)


def test_somebody_who_has_retired_is_not_seated_for_a_shootout_and_loses_it(clock):
    cup = start(tournament_of(members(2), format="knockout", table_size=2), clock)
    higher, lower = seeds(cup)
    registration.retire(cup.pk, higher)
    end_level(cup)
    progress.advance(cup.pk)
    assert (fresh(cup).status, standings(cup)[0].entry.player) == ("finished", lower)


def test_when_nobody_present_wins_a_table_the_best_eliminated_plays_the_final(clock):
    people = members(4)
    cup = start(tournament_of(people, format="knockout", table_size=2), clock)
    sleepers = [seat.player.member for seat in open_tables(cup)[0].seats.all()]
    play_to_the_end(cup, clock, asleep=sleepers)
    final = Match.objects.get(round__number=2, is_shootout=False)
    assert {each.player.member for each in final.placings.all()} == {*people} - {*sleepers}
    assert [chips(each) for each in sleepers] == [900, 900]


def test_the_one_player_left_wins_at_once_by_walkovers(clock):
    cup = start(tournament_of(members(7), format="knockout", table_size=2), clock)
    top, *rest = seeds(cup)
    for player in rest:
        registration.retire(cup.pk, player)
    play_round(cup, clock)
    assert (cup.status, standings(cup)[0].entry.player) == ("finished", top)
    assert Match.objects.filter(is_walkover=True, table=None).count() == 2


def test_a_bracket_has_no_points_to_rule_on_and_takes_no_latecomers(clock, organizer):
    *people, late = members(5)
    cup = start(tournament_of(people, format="knockout", table_size=2, late_entry_rounds=1), clock)
    with pytest.raises(Refusal, match="no_points"):
        rule(organizer, cup, entry=cup.entries.first(), points=Decimal(-1))
    with pytest.raises(Refusal, match="entries_closed"):
        registration.join(cup.pk, late.player)


def test_a_bye_and_walkovers_win_nothing_when_nobody_came(clock):
    people = members(3)
    cup = tournament_of(people, format="knockout", table_size=2)
    play_to_the_end(cup, clock, asleep=people)
    assert (cup.status, [chips(each) for each in people]) == ("cancelled", [1000] * 3)


def test_the_first_round_waits_if_most_of_the_field_is_at_other_tables(clock):
    people = members(6)
    other = start(tournament_of(people[:4], round_count=1), clock)
    cup = start(tournament_of(people, format="knockout", starts_at=other.starts_at), clock)
    assert (cup.is_short_of_players, cup.round_number) == (True, 0)
    play_round(other, clock)
    progress.advance(cup.pk)
    assert sum(table.chairs for table in open_tables(cup)) == 6


def test_the_few_at_other_tables_are_in_the_bracket_all_the_same(clock):
    people = members(6)
    other = start(tournament_of(people[:2]), clock)
    cup = start(tournament_of(people, format="knockout", starts_at=other.starts_at), clock)
    assert len(seeds(cup)) == 6
    assert [each.player.seats.count() for each in people[:2]] == [1, 1]


def test_a_playoff_waits_for_the_absent_to_come_back(clock):
    sleeper, _ = people = members(2)
    cup = start(tournament_of(people, format="swiss-playoff", round_count=1), clock)
    play_round(cup, clock, asleep=[sleeper])
    registration.come_back(cup.pk, sleeper.player)
    play_to_the_end(cup, clock)
    assert cup.round_number == 2
