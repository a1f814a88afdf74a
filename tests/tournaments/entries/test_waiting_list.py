"""A place never stays empty while somebody waits who could take it, and nobody waits in vain."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import membership, notices, wallets
from accounts.models import Member, Notice
from tests.support import api, html
from tests.support.club import chips, fresh, member, members, program, start, tournament_of
from tournaments import organizer_actions, verification
from tournaments.entries import registration
from tournaments.schedule import scheduling

pytestmark = pytest.mark.usefixtures("db", "clock")


def names(rows):
    return [row.player.name for row in rows.order_by("pk")]


def told(person):
    return [notices.text_of(each) for each in person.notices.order_by("pk")]


def page(client, person, path):
    client.force_login(person)
    return client.get(path).text


@pytest.fixture
def give(organizer):
    return lambda person, amount: wallets.adjust(person.player, amount, "Why", organizer, "t")


class TestPassedOverForLackOfChips:
    @pytest.fixture
    def clara(self):
        return member("Clara")

    @pytest.fixture
    def cup(self, clara, give):
        anna, boris = members(2)
        cup = tournament_of([anna, boris, clara], max_players=2, check_in_minutes=10)
        give(clara, -950)
        registration.withdraw(cup.pk, anna.player)
        return cup

    def test_she_takes_the_free_place_once_she_can_pay(self, client, cup, clara, give):
        assert "A place is free." not in page(client, clara, cup.get_absolute_url())
        give(clara, 60)
        assert "A place is free." in page(client, clara, cup.get_absolute_url())
        client.post(f"/tournaments/{cup.pk}/join/")
        assert (names(cup.entries), names(cup.waiting_list)) == (["Борис", "Clara"], [])
        assert chips(clara) == 10

    def test_she_comes_before_a_newcomer(self, cup, clara, give):
        give(clara, 60)
        registration.join(cup.pk, (newcomer := member("Eva")).player)
        assert (names(cup.entries), names(cup.waiting_list)) == (["Борис", "Clara"], ["Eva"])
        assert chips(newcomer) == 1000

    def test_a_newcomer_who_was_offered_her_place_is_told_where_it_went(
        self, client, cup, clara, give
    ):
        give(clara, 60)
        assert "Join for 100 chips" in page(client, member("Eva"), cup.get_absolute_url())
        answer = client.post(f"/tournaments/{cup.pk}/join/", follow=True)
        assert "The last place has gone to somebody else" in answer.text

    def test_somebody_who_asked_to_wait_is_told_nothing_of_the_kind(self, client, cup):
        registration.join(cup.pk, member("Eva").player)
        assert 'name="to_wait"' in page(client, member("Vera"), cup.get_absolute_url())
        answer = client.post(f"/tournaments/{cup.pk}/join/", {"to_wait": ""}, follow=True)
        assert "number 2 on the waiting list" in answer.text
        assert "The last place" not in answer.text

    def test_checking_in_gives_her_the_place(self, cup, clara, give, clock):
        give(clara, 60)
        clock.move_to(cup.check_in_at)
        registration.check_in(cup.pk, clara.player)
        assert cup.entries.get(player=clara.player).is_checked_in

    def test_while_she_cannot_pay_a_newcomer_gets_it_and_she_keeps_her_turn(self, cup, clara):
        for person in (clara, member("Eva")):
            registration.join(cup.pk, person.player)
        assert (names(cup.entries), names(cup.waiting_list)) == (["Борис", "Eva"], ["Clara"])


class TestASuspendedMember:
    def test_gives_up_every_place_to_come_at_once(
        self, organizer, django_capture_on_commit_callbacks
    ):
        anna, boris, clara = members(3)
        entered = tournament_of([anna, boris, clara], max_players=2)
        awaited = tournament_of([boris, clara, anna], max_players=2)
        with django_capture_on_commit_callbacks(execute=True):
            membership.set_role_or_access(anna, None, False, organizer, "Rude")
        assert (names(entered.entries), names(awaited.waiting_list)) == (["Борис", "Clara"], [])
        assert chips(anna) == 1000
        assert told(anna)[0] == (
            "You were taken out of “Friday Cup” (Friday, 1 March), since your account was"
            " suspended. Your buy-in of 100 chips is back in your wallet."
        )
        assert list(verification.problems()) == []

    @pytest.mark.parametrize("check_in_minutes", [None, 90])
    def test_who_still_has_a_place_at_the_start_loses_it(self, clock, check_in_minutes):
        anna, *_ = people = members(3)
        cup = tournament_of(people, max_players=2, check_in_minutes=check_in_minutes)
        Member.objects.filter(pk=anna.pk).update(is_active=False)
        assert start(cup, clock).is_running
        assert (names(cup.entries), chips(anna)) == (["Борис", "Clara"], 1000)

    def test_keeps_their_entry_in_a_tournament_that_is_playing(
        self, clock, organizer, django_capture_on_commit_callbacks
    ):
        anna, *_ = people = members(3)
        cup = start(tournament_of(people), clock)
        with django_capture_on_commit_callbacks(execute=True):
            membership.set_role_or_access(anna, None, False, organizer, "Rude")
        assert (cup.entries.count(), chips(anna)) == (3, 900)


class TestWhoeverWillNotPlayIsTold:
    def test_that_no_place_came_free(self, client, clock):
        *_, clara = people = members(3)
        cup = start(tournament_of(people, max_players=2), clock)
        news = "“Friday Cup” has started, and no place came free for you."
        assert told(clara) == [news]
        assert news in page(client, clara, cup.get_absolute_url())

    def test_why_a_free_place_was_not_theirs(self, clock, give):
        *_, no_show, unchecked, poor = people = members(5)
        cup = tournament_of(people, max_players=3, check_in_minutes=90)
        cup.entries.filter(player=no_show.player).update(is_checked_in=False)
        cup.waiting_list.filter(player=unchecked.player).update(is_checked_in=False)
        give(poor, -950)
        start(cup, clock)
        left_out = "You were left out of “Friday Cup”, since"
        assert told(unchecked) == [f"{left_out} you had not checked in."]
        assert told(poor) == [f"{left_out} your wallet did not cover the buy-in."]

    def test_that_it_cancelled_itself(self, clock):
        *_, clara = people = members(3)
        cup = tournament_of(people, max_players=2, check_in_minutes=10)
        assert start(cup, clock).is_cancelled
        assert told(clara) == ["“Friday Cup” (Friday, 1 March) is cancelled. Too few players came."]

    def test_but_not_by_a_start_that_was_refused(self, desk, clock):
        cup = tournament_of(members(3), max_players=2, check_in_minutes=10)
        clock.move_to(cup.check_in_at)
        desk.post(f"/admin/tournaments/tournament/{cup.pk}/start/")
        assert (fresh(cup).is_scheduled, cup.waiting_list.count()) == (True, 1)
        assert not Notice.objects.exists()

    def test_that_an_organizer_took_them_out(self, organizer):
        [anna] = members(1)
        organizer_actions.remove(
            tournament_of([anna]).entries.get(), "For the log alone", organizer
        )
        assert told(anna) == [
            "An organizer has taken you out of “Friday Cup” (Friday, 1 March)."
            " Your buy-in of 100 chips is back in your wallet."
        ]

    def test_that_it_is_now_for_people_only(self):
        robot = program("Robot")
        cup = tournament_of([*members(2), robot], max_players=2, programs_allowed=True)
        scheduling.amend(cup.pk, {"programs_allowed": False})
        assert [words.endswith("it is for people only.") for words in told(robot)] == [True]

    def test_as_before_by_a_notice_that_gives_no_reason(self):
        facts = {"name": "Cup", "start": timezone.now().isoformat(), "refund": 0}
        words = notices.text_of(Notice(kind="left_out", facts=facts))
        assert words == "You were left out of “Cup”, since you had not checked in."


@pytest.mark.parametrize("path", ["/", "/tournaments/"])
def test_the_lists_say_who_is_waiting_and_who_has_checked_in(client, clock, path):
    *people, outsider = members(5)
    starts_at = timezone.now() + timedelta(hours=2)
    cup = tournament_of(people, max_players=2, check_in_minutes=10, starts_at=starts_at)

    def card(person):
        """What the tournament's card says between its name and its start time."""
        tile = html.parse(page(client, person, path)).select_one(".tile")
        after_name = html.words(tile).removeprefix(cup.name)
        return after_name.partition(html.words(tile.time))[0].strip()

    waiting = "You are on the waiting list"
    assert [card(each) for each in people[::2]] == ["✓ You are in", waiting]
    clock.move_to(cup.check_in_at)
    for person in people[::2]:
        registration.check_in(cup.pk, person.player)
    assert [card(each) for each in (*people, outsider)] == [
        "✓ Checked in",
        "✓ You are in You have yet to check in",
        f"{waiting} ✓ Checked in",
        f"{waiting} You have yet to check in",
        "Check-in is open",
    ]


def test_the_apis_list_says_so_too():
    people = members(4)
    cup = tournament_of(people[:3], max_players=2, check_in_minutes=90)
    cup.entries.filter(player=people[1].player).update(is_checked_in=False)
    callers = [api.Caller(person) for person in people]
    rows = [caller.get("tournaments/")["results"][0] for caller in callers]
    assert [(row["entered"], row["waiting"], row["checked_in"]) for row in rows] == [
        (True, False, True),
        (True, False, False),
        (False, True, True),
        (False, False, False),
    ]
    found = [len(each.get("tournaments/?waiting=true")["results"]) for each in callers]
    assert found == [0, 0, 1, 0]
