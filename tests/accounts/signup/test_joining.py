import pytest
from django.test import Client

from accounts.models import Application, AuditEntry, Club, Invitation, Member, Player
from accounts.signup import applications, invitations
from tests.accounts.sign_in.test_signing_in import sign_in, sign_up
from tests.support.club import chips, fresh

pytestmark = pytest.mark.django_db


def join_by(rule):
    Club.objects.update_or_create(pk=1, defaults={"joining": rule, "members_only": True})


def decide(desk, word):
    path = f"/admin/accounts/application/{Application.objects.get().pk}/decide/"
    return desk.post(path, {word: ""}, follow=True)


class TestByApproval:
    @pytest.fixture
    def phone(self, organizer):
        join_by("approval")
        phone = Client()
        assert "Apply to join" in phone.get("/accounts/signup/").text
        assert sign_up(phone, "Вера").url == "/accounts/application/"
        return phone

    def test_an_applicant_has_no_access_and_no_chips_and_is_told_so(self, phone):
        assert "Waiting for approval" in phone.get("/accounts/application/").text
        assert phone.get("/").url.startswith("/accounts/login/")
        assert not Player.objects.filter(name="Вера").exists()
        assert sign_in(Client(), "вера").url == "/accounts/application/"
        assert "Wrong name or password" in sign_in(Client(), "Вера", "a guess").text
        assert "already taken" in sign_up(Client(), "Bepa").text

    def test_the_organizer_sees_who_waits_and_lets_them_in(self, phone, desk, organizer):
        assert "Вера" in desk.get("/admin/").text
        assert organizer.notices.get().facts == {"name": "Вера"}
        assert "is now a member" in decide(desk, "approve").text
        assert "Welcome to the club" in phone.get("/accounts/application/", follow=True).text
        assert sign_in(Client(), "Вера").url == "/"
        assert chips(Member.objects.get(username="Вера")) == 1000
        assert (AuditEntry.objects.get().action, organizer.notices.count()) == ("approved", 0)

    def test_declining_frees_the_name_for_somebody_else(self, phone, desk):
        decide(desk, "decline")
        sign_up(Client(), "Вера")
        decide(desk, "approve")
        assert "was declined" in phone.get("/accounts/application/").text
        assert "_auth_user_id" not in phone.session

    def test_the_queue_has_an_end(self, phone, monkeypatch):
        monkeypatch.setattr(applications, "MAX_WAITING", 1)
        second = Client()
        assert "Too many" in second.get(sign_up(second, "Anna").url).text

    def test_an_invitation_stands_for_approval(self, phone, organizer):
        guest = Client()
        guest.get(invitations.invite("Anna", 1, 1, organizer).path)
        assert sign_up(guest, "Anna").url == "/"


class TestByInvitation:
    @pytest.fixture
    def invitation(self, clock, desk):
        join_by("invitation")
        values = {"note": "Friends", "max_uses": 2, "days": 3}
        page = desk.post("/admin/accounts/invitation/add/", values, follow=True)
        assert page.context["link"].endswith(Invitation.objects.get().path)
        return Invitation.objects.get()

    def test_without_one_the_page_says_how_to_get_in(self, invitation):
        assert "ask an organizer for an invitation" in sign_up(Client(), "Anna").text
        assert Client().get("/accounts/invitation/guess/").status_code == 404
        assert Member.objects.count() == 1

    def test_only_signing_up_uses_it_and_only_so_often(self, invitation):
        phones = {name: Client() for name in ("Anna", "Борис", "Clara")}
        for phone in phones.values():
            phone.get(invitation.path)
        sign_up(phones["Anna"], "Ольга")  # a name that is taken
        for name, phone in phones.items():
            sign_up(phone, name)
        assert {each.username for each in Member.objects.all()} == {"Ольга", "Anna", "Борис"}
        assert fresh(invitation).uses == 2

    @pytest.mark.parametrize("end", ["expired", "revoked"])
    def test_it_ends_even_for_somebody_who_has_the_form_open(self, invitation, desk, clock, end):
        phone = Client()
        phone.get(invitation.path)
        if end == "expired":
            clock.move_to(invitation.expires_at)
        else:
            desk.post(f"/admin/accounts/invitation/{invitation.pk}/revoke/")
        sign_up(phone, "Anna")
        assert (Member.objects.count(), phone.get(invitation.path).status_code) == (1, 404)
