from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import wallets
from accounts.models import Member
from tests.support.club import chips, members, open_tables, start_now, tournament_of
from tests.support.desk import ADMIN
from tests.support.html import parse, words
from tournaments.control_room.admin import room_url

pytestmark = pytest.mark.usefixtures("clock")


def asked(desk, cup):
    return " ".join(desk.get(f"{ADMIN}/{cup.pk}/start/").context["text"].split())


def test_it_says_how_early_it_is_and_that_nobody_has_joined(desk):
    cup = tournament_of([], starts_at=timezone.now() + timedelta(days=3))
    assert asked(desk, cup) == (
        "The announced start is still 3 days away. Too few players: 0 of the 2 needed."
        " It cannot start yet. Go back to add players or bots."
    )


def test_going_back_leads_to_the_players_and_a_start_to_the_control_room(desk):
    cup = tournament_of(members(2))
    page = desk.get(f"{ADMIN}/{cup.pk}/start/")
    assert "2 players will start." in map(words, parse(page).select("p"))
    assert f"{ADMIN}/{cup.pk}/bots/" in desk.get(page.context["back"]).text
    assert desk.post(f"{ADMIN}/{cup.pk}/start/")["Location"] == room_url(cup.pk)


def test_three_friends_are_told_of_the_bots_that_a_duplicate_would_give_them(desk, clock):
    cup = tournament_of(members(3), format="duplicate", start_by_hand=True)
    clock.move_to(cup.starts_at)
    assert asked(desk, cup) == (
        "3 players will start. Tables: 3. Bots in empty chairs: 9."
        " Everybody is taken to their table."
    )


def test_the_headcount_leaves_out_the_missing_and_takes_in_those_who_get_their_places(desk):
    cup = tournament_of(members(5), max_players=4, check_in_minutes=90)
    cup.entries.filter(player__name__in=["Anna", "Clara"]).update(is_checked_in=False)
    assert "left out: Anna, Clara. 3 players will start." in asked(desk, cup)


def test_the_headcount_leaves_out_one_waiting_who_cannot_pay(desk, organizer):
    people = members(5)
    cup = tournament_of(people, max_players=4, check_in_minutes=90, buy_in=50)
    cup.entries.filter(player__name="Anna").update(is_checked_in=False)
    assert "4 players will start." in asked(desk, cup)
    wallets.adjust(people[4].player, 49 - chips(people[4]), "Spent", organizer, "spent")
    assert "3 players will start." in asked(desk, cup)


def test_the_headcount_gives_a_suspended_members_place_to_one_waiting(desk):
    cup = tournament_of(members(3), max_players=2)
    Member.objects.filter(username="Anna").update(is_active=False)
    assert "2 players will start." in asked(desk, cup)


def test_the_headcount_leaves_out_somebody_at_another_tournaments_table(desk):
    anna, boris, *others = members(4)
    start_now(tournament_of([anna, boris]).pk)
    cup = tournament_of([anna, *others])
    assert (
        "At a table in another tournament: Anna. The first round is drawn without them."
        " 2 players will start."
    ) in asked(desk, cup)
    start_now(cup.pk)
    assert [table.seats.count() for table in open_tables(cup)] == [2]


def test_it_says_when_the_first_round_will_wait_for_another_tournaments_table(desk):
    anna, boris, clara = members(3)
    start_now(tournament_of([anna, boris]).pk)
    cup = tournament_of([anna, clara])
    assert asked(desk, cup).endswith(
        "Anna. Too few are free, so the first round will wait for them."
    )
    start_now(cup.pk)
    assert open_tables(cup) == []


def test_it_offers_to_confirm_only_a_start_that_can_happen(desk):
    def offers(cup):
        page = parse(desk.get(f"{ADMIN}/{cup.pk}/start/"))
        return "Confirm" in map(words, page.select("button"))

    people = members(2)
    short, ready = tournament_of(people[:1]), tournament_of(people)
    assert (offers(short), offers(ready)) == (False, True)
    start_now(ready.pk)
    assert not offers(ready)
