from functools import partial

import pytest
from django.utils import timezone

from accounts import membership
from accounts.models import Club, Invitation, Member
from accounts.signup import applications, claims, invitations
from gorbclub.desk.check_in import arrivals, links
from gorbclub.desk.members import closure
from tests.support.club import chips, member, tournament_of
from tests.support.racing import at_once

pytestmark = pytest.mark.usefixtures("committing")


def test_a_link_opened_twice_at_once_lets_one_in(organizer):
    spend = partial(links.redeem, links.create(member("Anna"), organizer).split("/")[-2])
    assert at_once(spend, spend) == ["link_spent"]


def test_a_link_that_needs_a_second_person_is_held_by_one_of_two(organizer):
    member("Paul", role="organizer")
    link = links.create(member("Anna", last_login=timezone.now()), organizer)
    hold = partial(links.hold, link.split("/")[-2])
    assert at_once(hold, hold) == ["link_spent"]


def test_two_organizers_who_tick_one_regular_charge_them_once(organizer):
    anna, cup = member("Anna"), tournament_of([], buy_in=100, check_in_minutes=10)
    both = organizer, member("Paul", role="organizer")
    assert at_once(*(partial(arrivals.admit, cup.pk, anna, by) for by in both)) == []
    assert (chips(anna), cup.entries.count()) == (900, 1)


def test_an_account_is_taken_back_once(organizer):
    anna = member("Anna", last_login=timezone.now())
    links.redeem(links.create(anna, organizer).split("/")[-2])
    take_back = partial(links.take_back, anna.handovers.get())
    assert at_once(take_back, take_back) == ["taken_back"]


def test_an_invitations_last_use_goes_to_one_of_two(organizer):
    accept = partial(invitations.accept, invitations.invite("A friend", 1, 1, organizer).code)
    both = [partial(accept, Member(username=name)) for name in ("Anna", "Борис")]
    assert (at_once(*both), Member.objects.count()) == (["invitation_spent"], 2)


def test_an_application_is_decided_once(organizer):
    pk = applications.apply(Member(username="Anna")).pk
    both = [
        partial(action, pk, organizer) for action in (applications.approve, applications.decline)
    ]
    assert at_once(*both) == ["decided"]


def test_of_two_claims_to_a_name_only_one_is_confirmed(organizer):
    membership.create_member("Anna")
    both = [partial(claims.confirm, claims.submit("Anna", each).pk, organizer) for each in "xy"]
    assert at_once(*both) == ["decided"]


def test_no_claim_outlasts_a_link_that_is_used_at_the_same_time(organizer):
    anna = membership.create_member("Anna")
    spend = partial(links.redeem, links.create(anna, organizer).split("/")[-2])
    at_once(partial(claims.submit, "Anna", "x"), spend)
    assert not anna.claims.exists()


def test_two_organizers_make_one_link_for_the_group(organizer):
    Club.get()
    at_once(*[partial(invitations.invite_group, organizer)] * 2)
    assert Invitation.objects.count() == 1


def test_the_last_two_organizers_cannot_both_close_their_accounts(organizer):
    both = [partial(closure.close, each) for each in (organizer, member("Paul", role="organizer"))]
    assert at_once(*both) == ["last_organizer"]
