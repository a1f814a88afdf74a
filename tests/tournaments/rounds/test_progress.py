from decimal import Decimal

import pytest
from django.db import connection

from accounts import membership
from banks import ledger
from core.errors import Refusal
from games.models import Seat
from tests.support.club import (
    chips,
    fresh,
    members,
    open_tables,
    play,
    play_out,
    play_round,
    play_to_the_end,
    rule,
    start,
    start_now,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import skip_round
from tournaments import organizer_actions, verification
from tournaments.entries import registration
from tournaments.results.standings import standings
from tournaments.rounds import endings, progress
from tournaments.schedule import scheduling

pytestmark = pytest.mark.django_db


def test_a_tournament_starts_once_and_not_before_its_time(clock):
    cup = tournament_of(members(5), table_size=2)
    progress.advance(cup.pk)
    assert fresh(cup).is_scheduled
    start(cup, clock)
    progress.advance(cup.pk)
    assert (cup.status, cup.rounds.count(), Seat.objects.count()) == ("running", 1, 5)


def test_one_that_waits_for_its_organizer_does_not_start_by_itself(clock, organizer):
    cup = start(tournament_of(members(2), start_by_hand=True), clock)
    assert cup.is_scheduled
    start_now(cup.pk, organizer)
    with pytest.raises(Refusal, match="already_started"):
        start_now(cup.pk, organizer)
    assert len(open_tables(cup)) == 1


@pytest.mark.parametrize("come", [0, 1, 2])
def test_too_few_players_cancel_it_with_refunds(clock, come):
    people = members(come)
    cup = start(tournament_of(people, min_players=3, added_prize=50), clock)
    assert (cup.status, ledger.balance(cup.pool_id)) == ("cancelled", 0)
    assert [chips(person) for person in people] == [1000] * come


def test_rounds_follow_after_the_break_with_fresh_stacks(clock):
    cup = play_round(start(tournament_of(members(2)), clock), clock)
    clock.shift(59)
    progress.advance(cup.pk)
    assert open_tables(cup) == []
    clock.shift(1)
    progress.advance(cup.pk)
    [table] = open_tables(cup)
    assert [seat.stack.balance for seat in table.seats.all()] == [500, 500]


def test_prizes_wait_for_every_table_and_empty_the_pool(clock):
    people = members(4)
    cup = start(tournament_of(people, table_size=2, round_count=1, added_prize=33), clock)
    play_out(open_tables(cup)[0], clock)
    progress.advance(cup.pk)
    assert (fresh(cup).status, ledger.balance(cup.pool_id)) == ("running", 400)
    play_round(cup, clock)
    progress.advance(cup.pk)
    assert (cup.status, ledger.balance(cup.pool_id)) == ("finished", 0)
    assert sum(map(chips, people)) == 4033
    assert all(chips(row.entry) == 900 + row.entry.prize for row in standings(cup))
    assert list(verification.problems()) == []


@pytest.mark.parametrize(("leaving", "seated_next"), [(1, 2), (2, 0), (3, 0)])
def test_those_who_withdrew_are_not_seated_and_the_tournament_still_ends(
    clock, leaving, seated_next
):
    people = members(3)
    cup = play_round(start(tournament_of(people), clock), clock)
    for person in people[:leaving]:
        registration.retire(cup.pk, person.player)
    play_to_the_end(cup, clock)
    assert Seat.objects.count() == 3 + seated_next
    assert (cup.status, sum(map(chips, people))) == ("finished", 3000)


def test_somebody_who_was_never_present_comes_last_and_wins_nothing(clock):
    *_, sleeper = people = members(3)
    cup = tournament_of(people)
    play_to_the_end(cup, clock, asleep=[sleeper])
    last = standings(cup)[-1]
    assert (last.entry.player, last.place, last.points, chips(sleeper)) == (
        sleeper.player,
        3,
        0,
        900,
    )


def test_if_nobody_turns_up_at_the_tables_the_buy_ins_go_back(clock):
    people = members(2)
    cup = tournament_of(people, added_prize=500)
    play_to_the_end(cup, clock, asleep=people)
    assert (cup.status, [chips(person) for person in people]) == ("cancelled", [1000, 1000])


def test_cancelling_in_mid_hand_closes_the_tables_and_refunds(clock, organizer):
    people = members(3)
    cup = start(tournament_of(people), clock)
    [table] = open_tables(cup)
    wait_for_deadline(table, clock)
    play(table)
    organizer_actions.cancel(cup.pk, "No power", organizer)
    progress.advance(cup.pk)
    assert (fresh(cup).status, open_tables(cup)) == ("cancelled", [])
    assert [chips(person) for person in people] == [1000] * 3


def test_a_penalty_changes_places_and_prizes_and_counts_once(clock, organizer):
    cup = play_round(start(tournament_of(members(2), prize_shares="100"), clock), clock)
    leader = standings(cup)[0].entry
    for _ in range(2):
        rule(organizer, cup, entry=leader, points=Decimal(-5), token="t")
    play_to_the_end(cup, clock)
    first, last = standings(cup)
    assert (last.entry, last.adjustment, first.entry.prize) == (leader, -5, 200)


def test_the_buy_in_is_fixed_once_somebody_has_paid_it(clock):
    cup = tournament_of(members(1))
    with pytest.raises(Refusal, match="too_late"):
        scheduling.amend(cup.pk, {"buy_in": 5})
    later = cup.starts_at.replace(year=2031)
    scheduling.amend(cup.pk, {"starts_at": later})
    assert fresh(cup).due_at == later


def test_a_removed_or_suspended_player_is_not_seated(clock, organizer):
    early, late, suspended, *_ = people = members(5)
    cup = tournament_of(people)
    organizer_actions.remove(early.player.entries.get(), "Ill", organizer)
    play_round(start(cup, clock), clock)
    organizer_actions.remove(late.player.entries.get(), "Went home", organizer)
    membership.set_role_or_access(suspended, "member", False, organizer, "Rude")
    play_to_the_end(cup, clock)
    assert [person.player.seats.count() for person in people] == [0, 1, 1, 2, 2]
    assert chips(early) == 1000


def test_a_finish_for_want_of_players_is_worked_out_with_no_lock(clock, monkeypatch):
    anna, _ = people = members(2)
    cup, depths, final_results = (
        skip_round(start(tournament_of(people), clock)),
        [],
        endings.final_results,
    )
    monkeypatch.setattr(
        endings,
        "final_results",
        lambda cup: depths.append(len(connection.atomic_blocks)) or final_results(cup),
    )
    registration.retire(cup.pk, anna.player)
    clock.move_to(cup.next_round_at)
    progress.advance(cup.pk)
    assert (fresh(cup).status, depths) == ("finished", [len(connection.atomic_blocks)])
