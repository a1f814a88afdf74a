from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import wallets
from banks import ledger
from core.errors import Refusal
from core.sockets import push
from tests.support.club import (
    chips,
    fresh,
    member,
    members,
    open_tables,
    play_round,
    play_to_the_end,
    start,
    tournament_of,
)
from tournaments import organizer_actions, verification
from tournaments.entries import registration
from tournaments.models import KeptApart, Placing
from tournaments.results.standings import standings
from tournaments.rounds import progress
from tournaments.schedule import scheduling

pytestmark = pytest.mark.django_db


def test_joining_twice_pays_once_and_withdrawing_twice_refunds_once(clock):
    anna, cup = member("Anna"), tournament_of([])
    for _ in range(2):
        for change, wallet in ((registration.join, 900), (registration.withdraw, 1000)):
            change(cup.pk, anna.player)
            change(cup.pk, anna.player)
            assert (chips(anna), ledger.balance(cup.pool_id)) == (wallet, 1000 - wallet)


def test_a_join_without_the_chips_changes_nothing():
    anna, cup = member("Anna"), tournament_of([], buy_in=1001)
    with pytest.raises(Refusal, match="not_enough_chips"):
        registration.join(cup.pk, anna.player)
    assert (chips(anna), cup.entries.count()) == (1000, 0)


def test_after_the_start_nobody_joins_and_nobody_is_refunded(clock):
    *people, late = members(3)
    cup = start(tournament_of(people), clock)
    with pytest.raises(Refusal, match="entries_closed"):  # a click a moment too late
        registration.withdraw(cup.pk, people[0].player)
    assert cup.still_playing().count() == 2
    registration.retire(cup.pk, people[0].player)
    with pytest.raises(Refusal, match="entries_closed"):
        registration.join(cup.pk, late.player)
    assert (chips(late), chips(people[0])) == (1000, 900)


def test_bots_are_entered_at_the_clubs_expense_whoever_has_taken_their_names():
    member("Anton-bot")
    cup = tournament_of([])
    for count in (16, 16, 3, 0):
        registration.set_bots(cup.pk, "greedy", count)
        assert (cup.entries.count(), ledger.balance(cup.pool_id)) == (count, count * 100)


def test_the_page_says_why_a_join_failed(client):
    client.force_login(member("Anna"))
    cup = tournament_of([], buy_in=5000)
    page = client.post(f"/tournaments/{cup.pk}/join/", follow=True).text
    assert "this takes 5000, and the wallet holds 1000" in page


def test_following_a_link_enters_nobody(client):
    client.force_login(member("Anna"))
    cup = tournament_of([])
    assert client.get(f"/tournaments/{cup.pk}/join/").url == cup.get_absolute_url()
    assert not cup.entries.exists()


def names(rows):
    return [row.player.name for row in rows.order_by("pk")]


def seated(cup):
    return {seat.player.name for table in open_tables(cup) for seat in table.seats.all()}


def next_round(cup, clock):
    clock.move_to(fresh(cup).next_round_at)
    progress.advance(cup.pk)
    return seated(cup)


def test_a_free_place_goes_to_the_first_who_waits_and_can_pay(clock, organizer):
    anna, _, poor, next_in_line, last = people = members(5)
    cup = tournament_of(people, max_players=2)
    assert (names(cup.waiting_list), chips(last)) == (["Clara", "Дима", "Eva"], 1000)
    wallets.adjust(poor.player, -950, "Lost a bet", organizer, "t")
    registration.withdraw(cup.pk, anna.player)
    assert (names(cup.entries), names(cup.waiting_list)) == (["Борис", "Дима"], ["Clara", "Eva"])
    assert (chips(anna), chips(next_in_line), ledger.balance(cup.pool_id)) == (1000, 900, 200)


def test_raising_the_cap_promotes_and_it_cannot_fall_below_those_entered(clock):
    cup = tournament_of(members(5), max_players=2)
    scheduling.amend(cup.pk, {"max_players": 4})
    assert (cup.entries.count(), names(cup.waiting_list)) == (4, ["Eva"])
    with pytest.raises(Refusal, match="cannot_work"):
        scheduling.amend(cup.pk, {"max_players": 3})


def test_leaving_the_waiting_list_moves_no_chips_and_the_start_clears_it(clock):
    *_, leaver, _ = people = members(4)
    cup = tournament_of(people, max_players=2)
    registration.withdraw(cup.pk, leaver.player)
    assert (names(cup.waiting_list), chips(leaver)) == (["Дима"], 1000)
    assert not start(cup, clock).waiting_list.exists()


def test_those_who_do_not_check_in_make_room_for_those_waiting_who_did(clock):
    keen, no_show, _, waiting = people = members(4)
    cup = tournament_of(people, max_players=2, check_in_minutes=15)
    with pytest.raises(Refusal, match="check_in_closed"):
        registration.check_in(cup.pk, keen.player)
    version = fresh(cup).version
    clock.move_to(cup.due_at)
    progress.advance(cup.pk)
    assert (fresh(cup).is_checking_in, cup.version) == (True, version + 1)
    assert cup.due_at == cup.starts_at
    for person in (keen, waiting):
        registration.check_in(cup.pk, person.player)
    assert (seated(start(cup, clock)), chips(no_show)) == ({"Anna", "Дима"}, 1000)


def test_joining_during_the_check_in_is_checking_in_and_bots_need_not(clock):
    cup = tournament_of(members(1), check_in_minutes=120)
    registration.set_bots(cup.pk, "greedy", 1)
    assert len(seated(start(cup, clock))) == 2


def test_a_start_refused_for_too_few_checked_in_leaves_everybody_entered(clock, organizer):
    cup = tournament_of(members(3), check_in_minutes=15)
    clock.move_to(cup.check_in_at)
    with pytest.raises(Refusal, match="too_few_players"):
        organizer_actions.start(cup.pk, organizer)
    assert (fresh(cup).is_scheduled, cup.entries.count()) == (True, 3)


def test_an_outage_over_the_check_in_leaves_time_to_check_in(clock):
    cup = tournament_of(members(2), check_in_minutes=5)
    clock.move_to(cup.starts_at)
    progress.postpone_after_outage(cup.pk)
    assert fresh(cup).starts_at == timezone.now() + progress.LATE_CHECK_IN


def test_an_outage_as_the_check_in_opens_does_not_move_the_start(clock):
    cup = tournament_of(members(2), check_in_minutes=30)
    starts_at = cup.starts_at
    clock.move_to(cup.check_in_at)
    progress.postpone_after_outage(cup.pk)
    assert fresh(cup).starts_at == cup.due_at == starts_at


def test_leaving_and_joining_again_draws_the_same_lot():
    [anna] = members(1)
    cup = tournament_of([anna])
    lot = cup.entries.get().lot
    registration.withdraw(cup.pk, anna.player)
    assert registration.join(cup.pk, anna.player).lot == lot


def test_a_latecomer_plays_from_the_next_round_until_late_entry_closes(clock):
    *people, late, too_late = members(4)
    cup = start(tournament_of(people, round_count=3, late_entry_rounds=1), clock)
    registration.join(cup.pk, late.player)
    assert "Clara" not in seated(cup)
    assert "Clara" in next_round(play_round(cup, clock), clock)
    with pytest.raises(Refusal, match="entries_closed"):
        registration.join(cup.pk, too_late.player)


def test_somebody_who_was_never_given_a_seat_gets_the_buy_in_back(clock):
    *people, late = members(3)
    cup = start(tournament_of(people, late_entry_rounds=1), clock)
    registration.join(cup.pk, late.player)
    registration.retire(cup.pk, late.player)
    play_to_the_end(cup, clock)
    assert (chips(late), late.player.entries.get().place) == (1000, 3)
    assert list(verification.problems()) == []


def test_somebody_who_withdrew_can_return_unless_an_organizer_removed_them(clock, organizer):
    leaver, removed, *_ = people = members(4)
    cup = play_round(start(tournament_of(people, round_count=3), clock), clock)
    registration.retire(cup.pk, leaver.player)
    organizer_actions.remove(removed.player.entries.get(), "Rude", organizer)
    assert next_round(cup, clock) == {"Clara", "Дима"}
    registration.come_back(cup.pk, leaver.player)
    for way_back in (registration.come_back, registration.join):
        with pytest.raises(Refusal, match="removed"):
            way_back(cup.pk, removed.player)
    assert next_round(play_round(cup, clock), clock) == {"Anna", "Clara", "Дима"}
    assert chips(leaver) == 900


def test_somebody_who_was_absent_is_not_seated_until_they_say_that_they_are_back(clock):
    sleeper, *_ = people = members(3)
    cup = play_round(start(tournament_of(people, round_count=3), clock), clock, asleep=[sleeper])
    assert "Anna" not in next_round(cup, clock)
    registration.come_back(cup.pk, sleeper.player)
    assert "Anna" in next_round(play_round(cup, clock), clock)


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_round_short_of_players_waits_five_minutes_for_the_absent(clock, comes_back):
    sleeper, _ = people = members(2)
    cup = play_round(start(tournament_of(people), clock), clock, asleep=[sleeper])
    version = cup.version
    assert next_round(cup, clock) == set()
    assert (fresh(cup).is_short_of_players, cup.version) == (True, version + 1)
    clock.shift(299)
    progress.advance(cup.pk)
    if comes_back:
        registration.come_back(cup.pk, sleeper.player)
    clock.shift(5)
    progress.advance(cup.pk)
    assert (fresh(cup).status, len(seated(cup))) == (
        ("running", 2) if comes_back else ("finished", 0)
    )


def test_somebody_at_another_tournaments_table_sits_this_round_out(clock):
    anna, boris, *others = members(4)
    first, second = tournament_of([anna, boris], round_count=1), tournament_of([anna, *others])
    start(first, clock)
    assert seated(start(second, clock)) == {"Clara", "Дима"}
    play_round(first, clock)
    assert "Anna" in next_round(play_round(second, clock), clock)


def test_a_tournament_whose_players_are_all_busy_waits_for_them(clock):
    people = members(2)
    first, second = (tournament_of(people, round_count=1) for _ in range(2))
    start(first, clock)
    start(second, clock)
    clock.shift(3600)
    progress.advance(second.pk)
    assert (fresh(second).is_running, seated(second)) == (True, set())
    play_round(first, clock)
    progress.advance(second.pk)
    assert len(seated(second)) == 2


def test_a_pair_is_kept_apart_in_one_tournament_or_in_all(clock):
    anna, boris, clara, _ = people = members(4)
    cup = tournament_of(people, table_size=2, round_count=3)
    KeptApart.objects.create(one=anna.player, other=boris.player)
    KeptApart.objects.create(one=clara.player, other=anna.player, tournament=cup)
    play_to_the_end(cup, clock)
    rivals = Placing.objects.filter(match__placings__player=anna.player).exclude(player=anna.player)
    assert names(rivals) == ["Дима"] * 3


@pytest.mark.parametrize("format_rules", ["swiss", "round-robin"])
def test_leaving_for_a_round_and_coming_back_earns_nothing_for_it(clock, format_rules):
    people = members(3)
    cup = play_round(start(tournament_of(people, format=format_rules, round_count=3), clock), clock)
    leaver = people[0].player

    def row():
        return next(each for each in standings(fresh(cup)) if each.entry.player == leaver)

    before = row().merits["points"]
    registration.retire(cup.pk, leaver)
    assert "Anna" not in next_round(cup, clock)
    registration.join(cup.pk, leaver)
    play_round(cup, clock)
    assert (row().merits["points"], len(row().scores)) == (before, 1)
    assert "Anna" in next_round(cup, clock)


def test_a_check_in_needs_no_socket_and_stands_though_no_push_gets_through(
    committing, client, monkeypatch
):
    anna, tried = member("Anna"), []
    cup = tournament_of([anna], starts_at=timezone.now() + timedelta(hours=1), check_in_minutes=90)
    cup.entries.update(is_checked_in=False)

    def no_layer():
        tried.append(True)
        raise ConnectionError

    monkeypatch.setattr(push, "channel_layer", no_layer)
    client.force_login(anna)
    assert client.post(f"/tournaments/{cup.pk}/check-in/", follow=True).status_code == 200
    assert tried
    assert cup.entries.get().is_checked_in
