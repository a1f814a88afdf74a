"""A visitor who follows a link into a members-only club reaches that page, however they get in."""

import pytest
from django.test import Client

from accounts.models import Application, Club
from accounts.signup import applications, invitations
from games.models import Hand
from tests.accounts.signup.test_joining import join_by
from tests.support import club
from tests.support.html import hidden_fields, parse

pytestmark = pytest.mark.django_db

NEWCOMER = {"username": "Вера", "password1": club.PASSWORD}


@pytest.fixture
def link():
    club.play_hand(club.table_of(club.members(2)))
    return Hand.objects.get(number=1).get_absolute_url()


def tap(page, label):
    return page.client.get(parse(page).main.find("a", string=label)["href"], follow=True)


def fill_in(page, typed):
    hidden = hidden_fields(parse(page).select_one("main form.form"))
    return page.client.post(page.request["PATH_INFO"], hidden | typed, follow=True)


def turned_away(link, rule):
    join_by(rule)
    page = Client().get(link, follow=True)
    assert "This club is for members only." in page.text
    assert "Борис" not in page.text
    return page


def is_the_hand(page, link):
    is_at_link = (page.status_code, page.request["PATH_INFO"]) == (200, link)
    return is_at_link and parse(page).find(id="board") is not None


@pytest.mark.parametrize("rule", Club.Joining.values)
def test_a_member_signs_in(link, rule):
    page = tap(tap(turned_away(link, rule), "Join the club"), "Sign in")
    assert is_the_hand(fill_in(page, {"login": "Anna", "password": club.PASSWORD}), link)


def test_where_anybody_can_join(link):
    assert is_the_hand(fill_in(tap(turned_away(link, "open"), "Join the club"), NEWCOMER), link)


def test_by_approval(link, organizer):
    page = fill_in(tap(turned_away(link, "approval"), "Join the club"), NEWCOMER)
    assert "Waiting for approval" in tap(page, "Check again").text
    assert page.client.get(link).url.startswith("/accounts/login/")
    applications.approve(Application.objects.get().pk, organizer)
    assert is_the_hand(tap(page, "Check again"), link)


@pytest.mark.parametrize("rule", Club.Joining.values)
def test_by_an_invitation_that_comes_afterwards(link, organizer, rule):
    phone = turned_away(link, rule).client
    page = phone.get(invitations.invite("Вера", 1, 1, organizer).path, follow=True)
    assert is_the_hand(fill_in(page, NEWCOMER), link)


@pytest.mark.parametrize("wanted", ["https://elsewhere.test/", "//elsewhere.test/"])
def test_no_way_in_leads_to_another_site(organizer, wanted):
    join_by("approval")
    applicant, guest = Client(), Client()
    applicant.post("/accounts/signup/", NEWCOMER | {"next": wanted})
    applications.approve(Application.objects.get().pk, organizer)
    assert applicant.get("/accounts/application/").url == "/"

    guest.get("/accounts/login/", {"next": wanted})
    page = guest.get(invitations.invite("Anna", 1, 1, organizer).path, follow=True)
    assert fill_in(page, NEWCOMER | {"username": "Anna"}).redirect_chain == [("/", 302)]


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_private_tables_replay_says_that_its_address_opens_the_table(client, is_listed):
    club.play_hand(club.table_of(club.members(2), is_listed=is_listed))
    page = client.get(Hand.objects.get(number=1).get_absolute_url())
    assert ("can also open the table" in page.text) != is_listed
