"""An organizer's link into an established account: who must agree, and how it is undone."""

import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts import membership, notices
from accounts.emails import addresses
from accounts.models import Club, Handover, Member, SignInLink
from accounts.outbox import sending
from accounts.sign_in import second_factor, tokens
from gorbclub.desk.members import closure, data_export, name_changes
from gorbclub.ops.nightly import housekeeping
from tests.accounts.sign_in.test_signing_in import sign_in
from tests.gorbclub.desk.check_in.test_check_in import NEW, is_in, link_for, opened, promote
from tests.support.club import PASSWORD, fresh, member, table_of
from tests.support.control import audited
from tests.support.second_factor import turn_on

pytestmark = pytest.mark.usefixtures("clock", "db")

TAKE_BACK = "/accounts/take-back/"


def regular(name, **fields):
    """A member who is signed in on their own phone."""
    person = member(name, **fields)
    person.phone = Client()
    person.phone.force_login(person)
    return person


@pytest.fixture
def anna(clock, db):
    return regular("Anna")


def waiting_with(link):
    """A phone that has pressed the link's button, its own page, and what it shows to others."""
    phone = Client()
    own = phone.post(link).url
    return phone, own, urlsplit(phone.get(own).context["link"]).path


def with_password(phone):
    phone.post("/accounts/password/set/", {"password1": NEW})
    return phone


def takes_back(phone):
    phone.post(TAKE_BACK)
    return is_in(phone)


class TestASecondOrganizer:
    @pytest.fixture
    def paul(self, clock, db):
        return regular("Paul", role="organizer")

    def test_is_not_needed_for_one_who_has_never_signed_in(self, desk, paul):
        assert is_in(opened(link_for(desk, member("Вера"))))

    def test_must_confirm_before_anything_changes(self, desk, anna, paul):
        phone, own, shown = waiting_with(link_for(desk, anna))
        phone.post(own)
        assert "Is it Anna?" in paul.phone.get(shown).text
        phone.post(own)
        assert (is_in(phone), is_in(anna.phone)) == (False, True)
        paul.phone.post(shown)
        phone.post(own)
        assert (is_in(phone), is_in(anna.phone)) == (True, False)
        assert audited() == ["sign_in_link", "link_confirmed", "link_used"]

    def test_is_neither_the_maker_nor_a_mere_member(self, desk, anna, paul):
        phone, own, shown = waiting_with(link_for(desk, anna))
        assert [each.post(shown).status_code for each in (desk, regular("Eva").phone)] == [403] * 2
        assert Client().post(shown).url.startswith("/accounts/login/")
        phone.post(own)
        assert not is_in(phone)

    def test_confirms_one_phone_and_not_the_makers_copy(self, desk, anna, paul):
        link = link_for(desk, anna)
        assert (
            paul.phone.post(f"/accounts/vouch/{SignInLink.objects.get().digest}/").status_code
            == 403
        )
        _, _, shown = waiting_with(link)
        paul.phone.post(shown)
        for copy in (link, shown.replace("vouch", "link")):
            assert Client().post(copy).status_code == 404


class TestAConfirmedAddress:
    @pytest.fixture(autouse=True)
    def _confirmed(self, anna, settings):
        settings.SENDS_MAIL = True
        addresses.set_address(anna, "anna@club.test", is_confirmed=True)

    def test_gets_the_link_which_the_organizer_never_sees(self, desk, organizer, anna, mailoutbox):
        member("Paul", role="organizer")
        table = table_of([organizer, anna])
        page = desk.post(f"/admin/door/{anna.pk}/link/", follow=True).text
        assert ("on its way to anna@club.test" in page, "/accounts/link/" in page) == (True, False)
        sending.send_due("email")
        [message] = mailoutbox
        assert message.to == ["anna@club.test"]
        link = re.search(r"/accounts/link/\S+", message.body)[0]
        assert "Is anna@club.test your address?" in Client().get(link).text
        assert Client().post(link, {"keeps_email": "yes"}).url == table.get_absolute_url()
        assert addresses.confirmed_address(anna) == "anna@club.test"

    def test_is_sent_no_link_that_has_been_cancelled(self, desk, anna, mailoutbox):
        desk.post(f"/admin/door/{anna.pk}/link/")
        promote(desk, anna)
        sending.send_due("email")
        assert not mailoutbox

    @pytest.mark.parametrize("why", ["unconfirmed", "no mail"])
    def test_or_else_the_link_is_handed_over(self, desk, anna, settings, why):
        settings.SENDS_MAIL = why != "no mail"
        addresses.set_address(anna, "anna@club.test", is_confirmed=why != "unconfirmed")
        assert is_in(opened(link_for(desk, anna), keeps_email="yes"))


class TestASeatedMember:
    def test_gets_back_when_another_player_at_the_table_confirms(self, desk, organizer, anna):
        boris, elsewhere = regular("Boris"), regular("Eva")
        table_of([elsewhere, member("Clara")])
        table = table_of([organizer, anna, boris])
        phone, own, shown = waiting_with(link_for(desk, anna))
        assert [each.post(shown).status_code for each in (desk, elsewhere.phone)] == [403] * 2
        assert phone.post(own).url == own
        assert boris.phone.post(shown).url == table.get_absolute_url()
        assert phone.post(own).url == table.get_absolute_url()
        assert is_in(phone)

    def test_who_sits_with_the_organizer_alone_asks_at_another_table(self, desk, organizer, anna):
        boris = regular("Boris")
        table_of([organizer, anna])
        table_of([boris, member("Clara")])
        phone, own, shown = waiting_with(link_for(desk, anna))
        boris.phone.post(shown)
        phone.post(own)
        assert is_in(phone)

    def test_is_not_vouched_for_by_an_account_that_the_organizer_has_opened(self, desk, anna):
        boris, clara = regular("Boris"), regular("Clara")
        puppet = opened(link_for(desk, boris))
        table_of([anna, boris, clara])
        _, _, shown = waiting_with(link_for(desk, anna))
        assert puppet.post(shown).status_code == 403


class TestTakingTheAccountBack:
    def test_a_device_that_was_signed_in_undoes_all_that_the_link_let_in(
        self, desk, anna, organizer
    ):
        addresses.set_address(anna, "anna@club.test", is_confirmed=True)
        kept = with_password(opened(link_for(desk, anna), keeps_email="no"))
        addresses.set_address(fresh(anna), "olga@club.test", is_confirmed=True)
        tokens.create(fresh(anna), "spy")
        turn_on(anna)
        assert TAKE_BACK in anna.phone.get("/").text
        assert "link from Ольга" in anna.phone.get(TAKE_BACK).text
        assert not is_in(anna.phone)

        assert (takes_back(anna.phone), is_in(kept)) == (True, False)
        assert (anna.tokens.count(), second_factor.is_on(anna)) == (0, False)
        assert addresses.confirmed_address(anna) == "anna@club.test"
        assert "Wrong name" in sign_in(Client(), "Anna", NEW).text
        assert sign_in(Client(), "Anna").url == "/"
        assert anna.phone.get("/accounts/data/").status_code == 200
        assert audited()[-1] == "taken_back"
        assert "Anna took their account back" in notices.text_of(organizer.notices.get())

    def test_a_members_only_club_offers_it_too(self, desk, anna):
        Club.objects.update(members_only=True)
        opened(link_for(desk, anna))
        assert TAKE_BACK in anna.phone.get("/", follow=True).text
        assert takes_back(anna.phone)

    def test_a_second_link_does_not_bury_the_first(self, desk, anna, clock):
        first, second = (opened(link_for(desk, anna)) for _ in range(2))
        assert takes_back(first)
        clock.shift(timedelta(days=30))
        assert takes_back(anna.phone)
        assert not any(takes_back(each) for each in (first, second))

    def test_a_device_signed_out_by_an_earlier_change_of_password_cannot(self, desk, anna):
        changed = fresh(anna)
        changed.set_password(NEW)
        changed.save()
        opened(link_for(desk, anna))
        assert not takes_back(anna.phone)

    def test_saying_that_it_was_me_gives_it_up(self, desk, anna):
        phone = opened(link_for(desk, anna))
        anna.phone.post(TAKE_BACK, {"was_me": "1"})
        assert (takes_back(anna.phone), is_in(phone)) == (False, True)

    @pytest.mark.parametrize(("days", "works"), [(6, True), (7, False)])
    def test_the_old_password_can_for_a_week_even_after_a_suspension(
        self, desk, organizer, anna, clock, days, works
    ):
        for is_active in (False, True):
            membership.set_role_or_access(anna, None, is_active, organizer, "A trick")
        kept, phone = opened(link_for(desk, anna)), Client()
        clock.shift(timedelta(days=days))
        sign_in(phone, "Anna", PASSWORD)
        assert not is_in(phone)
        assert (takes_back(phone), is_in(kept)) == (works, not works)

    def test_the_old_password_can_with_the_old_name(self, desk, organizer, anna):
        name_changes.rename(anna, organizer, name="Somebody")
        kept, phone = opened(link_for(desk, anna)), Client()
        membership.create_member("Anna")
        sign_in(phone, "anna", PASSWORD)
        assert (takes_back(phone), is_in(kept)) == (True, False)

    def test_so_can_that_of_an_approved_applicant_who_has_not_signed_in_yet(self, desk):
        kept, phone = opened(link_for(desk, member("Вера"))), Client()
        sign_in(phone, "Вера", PASSWORD)
        assert (takes_back(phone), is_in(kept)) == (True, False)

    def test_a_change_of_password_that_is_under_way_does_not_undo_it(self, desk, anna, monkeypatch):
        def hash_slowly(user, password):
            hash_password(user, password)
            assert takes_back(anna.phone)

        kept, hash_password = opened(link_for(desk, anna)), Member.set_password
        monkeypatch.setattr(Member, "set_password", hash_slowly)
        with_password(kept)
        assert (is_in(anna.phone), is_in(kept)) == (True, False)

    def test_the_link_holder_has_not_used_up_the_members_codes(self, desk, anna, settings):
        settings.SENDS_MAIL = True
        addresses.set_address(anna, "anna@club.test", is_confirmed=False)
        kept = opened(link_for(desk, anna), keeps_email="yes")
        pages = [kept.post("/accounts/email/", {"email": "o@club.test"}) for _ in range(6)]
        assert "Too many emails" in kept.get(pages[-1].url).text
        takes_back(anna.phone)
        anna.phone.post("/accounts/email/send-code/")
        assert anna.deliveries.get().facts["address"] == "anna@club.test"

    def test_the_member_can_while_the_link_holder_sits_in_their_place(self, desk, anna, organizer):
        kept = opened(link_for(desk, anna))
        table_of([organizer, anna])
        assert (takes_back(anna.phone), is_in(kept)) == (True, False)

    def test_a_phone_that_came_in_by_a_link_cannot_take_a_seated_players_cards(
        self, desk, organizer
    ):
        vera = member("Вера")
        kept, own = (opened(link_for(desk, vera)) for _ in range(2))
        table_of([organizer, vera])
        assert "is at a table" in kept.post(TAKE_BACK).text
        assert (is_in(kept), is_in(own)) == (False, True)

    @pytest.mark.parametrize("end", ["suspension", "promotion", "the host's link", "closing"])
    def test_it_ends_with(self, desk, organizer, anna, clock, end):
        with_password(opened(link_for(desk, anna)))
        match end:
            case "suspension":
                for is_active in (False, True):
                    membership.set_role_or_access(anna, None, is_active, organizer, "Stolen phone")
            case "promotion":
                clock.shift(membership.PROBATION)
                promote(desk, anna)
            case "the host's link":
                phone = Client()
                form = phone.get(membership.reset_link(fresh(anna))).url
                phone.post(form, dict.fromkeys(["password1", "password2"], "третий пароль"))
            case "closing":
                closure.close(anna)
        assert TAKE_BACK not in anna.phone.get("/").text
        assert not takes_back(anna.phone)
        assert Handover.objects.exists() == (end == "suspension")

    def test_a_reset_through_an_address_added_since_does_not_end_it(self, desk, anna):
        kept = opened(link_for(desk, anna))
        addresses.set_address(fresh(anna), "olga@club.test", is_confirmed=True)
        form = kept.get(membership.reset_link(fresh(anna))).url
        kept.post(form, dict.fromkeys(["password1", "password2"], NEW))
        assert fresh(anna).check_password(NEW)
        assert takes_back(anna.phone)

    def test_what_is_kept_for_it_goes_when_no_device_can_be_left(self, desk, anna, clock):
        opened(link_for(desk, anna))
        for days, is_kept in ((89, True), (2, False)):
            clock.shift(timedelta(days=days))
            housekeeping.tidy_up()
            assert Handover.objects.exists() == is_kept

    def test_what_is_kept_for_it_is_in_the_members_own_data(self, desk, anna):
        addresses.set_address(anna, "anna@club.test", is_confirmed=True)
        opened(link_for(desk, anna), keeps_email="no")
        [kept] = json.loads("".join(data_export.json_chunks(fresh(anna))))["opened_by_links"]
        assert (kept["email_before"], sorted(kept)) == ("anna@club.test", ["at", "email_before"])


class TestTheFirstWeek:
    def test_nothing_irreversible_is_allowed_even_after_signing_in_afresh(self, desk, anna, clock):
        with_password(opened(link_for(desk, anna)))
        phone = Client()
        sign_in(phone, "Anna", NEW)
        assert "must wait until" in phone.get("/accounts/data/", follow=True).text
        refused = phone.get("/api/v1/me/data/")
        assert (refused.status_code, refused.json()["code"]) == (403, "let_in_lately")
        for path in ("/accounts/close/", "/accounts/bot/"):
            assert "must wait until" in phone.post(path, {"password": NEW}).text
        assert "less than a week ago" in promote(desk, anna).text

        clock.shift(membership.PROBATION)
        assert phone.get("/accounts/data/").streaming
        phone.post("/accounts/close/", {"password": NEW})
        assert fresh(anna).closed_at

    def test_a_walk_in_can_take_their_data_and_leave_at_once(self, desk):
        phone = opened(link_for(desk, vera := membership.create_member("Вера")))
        assert phone.get("/accounts/data/").streaming
        phone.post("/accounts/close/", {"name": "Вера"})
        assert fresh(vera).closed_at


@pytest.mark.parametrize("sends_mail", [True, False])
def test_the_forgotten_password_page_has_a_way_for_everybody(client, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    page = client.get("/accounts/password/reset/").text
    assert ("Ask an organizer for a sign-in link" in page, "--password-link" in page) == (
        True,
        True,
    )
    assert ('name="email"' in page) == sends_mail
