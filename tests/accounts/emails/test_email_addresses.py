"""An address is used only once its member has confirmed it."""

import json
import re
import smtplib

import pytest
from django.apps import apps
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from accounts import outbox, tasks
from accounts.emails import account_emails, addresses, confirmation
from accounts.models import Application, Club, Member, Recipient
from accounts.outbox import sending
from accounts.signup import applications
from gorbclub.desk.members import closure, data_export
from gorbclub.ops.deadlines import sweep
from tests.support.club import PASSWORD, fresh, member
from tests.support.html import parse, words
from tests.support.news import tell
from tests.support.restoring import lost
from tests.support.smtp import with_address

pytestmark = pytest.mark.usefixtures("db", "clock", "_sends_mail")


@pytest.fixture
def _sends_mail(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://club.example"


@pytest.fixture
def anna():
    return with_address("Anna", "anna@example.org")


def sent():
    mail.outbox.clear()
    sending.send_due("email")
    return list(mail.outbox)


def link_in(message):
    return re.search(r"https://club\.example(/\S+)", message.body)[1]


def code_in(message):
    return link_in(message).partition("code=")[2]


def signed_in(person):
    client = Client()
    client.force_login(person)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def sign_up(client, name, address):
    typed = {"username": name, "address": address, "password1": PASSWORD}
    return client.post("/accounts/signup/", typed)


def confirm(client, code):
    return client.post("/accounts/email/confirm/", {"code": code}, follow=True)


def reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def used_for(person, *typed):
    """The addresses that get email after a reset is asked for each, and a notice is sent."""
    for address in typed:
        reset(address)
    tell(person, key=str(person.notices.count()))
    return [message.to[0] for message in sent()]


def test_an_address_from_sign_up_is_used_only_once_confirmed(client):
    sign_up(client, "Vera", "Vera@Example.org")
    vera, [message] = Member.objects.get(), sent()
    assert used_for(vera, "vera@example.org") == []
    assert parse(client.get(link_in(message))).select_one("#code")["value"] == code_in(message)
    assert addresses.confirmed_address(vera) == ""
    assert "vera@example.org is confirmed" in confirm(client, code_in(message)).text
    assert used_for(vera, "VERA@example.org") == ["vera@example.org"] * 2


def test_the_stranger_at_a_mistyped_address_learns_no_name_and_can_confirm_nothing(client):
    sign_up(client, "Vera", "stranger@example.org")
    vera, [message] = Member.objects.get(), sent()
    assert "Vera" not in message.subject + message.body
    stranger = Client()
    assert stranger.get(link_in(message)).url.startswith("/accounts/login/")
    confirm(stranger, code_in(message))
    sign_up(stranger, "Eve", "stranger@example.org")
    assert "not the code" in confirm(stranger, code_in(message)).text
    sent()
    assert used_for(vera, "stranger@example.org") == []


def test_the_old_address_works_until_the_new_one_is_confirmed(anna):
    client, everywhere = signed_in(anna), ("anna@example.org", "typo@x.org", "new@x.org")
    client.post("/accounts/email/", {"email": "typo@x.org"})
    [astray] = sent()
    assert used_for(anna, *everywhere) == ["anna@example.org"] * 2
    old_link = link_in(mail.outbox[0])
    client.post("/accounts/email/", {"email": "new@x.org"})
    [message] = sent()
    assert "not the code" in confirm(client, code_in(astray)).text
    reset("anna@example.org")  # still unsent when the address changes
    confirm(client, code_in(message))
    assert sent() == []
    assert used_for(anna, *everywhere) == ["new@x.org"] * 2
    assert Client().get(old_link).context["token_fail"]


def test_a_change_can_be_dropped_and_a_password_reset_drops_it(anna):
    client = signed_in(anna)
    client.post("/accounts/email/", {"email": "new@x.org"})
    client.post("/accounts/email/discard/")
    assert (sent(), addresses.confirmed_address(anna)) == ([], "anna@example.org")
    client.post("/accounts/email/", {"email": "new@x.org"})
    reset(anna.email)
    phone, new = Client(), {"password1": "new горб 77", "password2": "new горб 77"}
    phone.post(phone.get(link_in(sent()[-1])).url, new)
    assert fresh(anna).check_password("new горб 77")
    assert addresses.unconfirmed_address(anna) == ""


def test_an_imported_address_is_confirmed_from_the_lobby_and_the_desk_sees_which_are_not(
    anna, desk
):
    vera = member("Vera", email="vera@example.org")
    client, listing = signed_in(vera), "/admin/accounts/member/?address=unconfirmed"
    assert list(desk.get(listing).context["cl"].result_list) == [vera]
    assert "(not confirmed)" in desk.get(f"/admin/accounts/member/{vera.pk}/change/").text
    assert "Confirm vera@example.org" in client.get("/").text
    client.post("/accounts/email/send-code/")
    confirm(client, code_in(sent()[0]))
    assert "Confirm vera@example.org" not in client.get("/").text
    assert list(desk.get(listing).context["cl"].result_list) == []


def test_the_sweep_enqueues_a_reset_when_no_notice_is_due(anna, monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.send_deliveries, "delay", queued.append)
    reset(anna.email)
    sweep.sweep()
    assert queued == ["email"]


def test_somebody_elses_address_can_be_removed():
    vera = member("Vera", email="olga@example.org")
    signed_in(vera).post("/accounts/email/discard/")
    assert fresh(vera).email == ""


def test_an_applicant_is_written_to_on_approval(client, organizer):
    Club.objects.update(joining=Club.Joining.APPROVAL)
    sign_up(client, "Vera", "vera@example.org")
    assert sent() == []
    applications.approve(Application.objects.get().pk, organizer)
    [message] = sent()
    assert (message.to, "now a member" in message.body) == (["vera@example.org"], True)


@pytest.mark.parametrize("page", ["sign-up", "change", "reset"])
def test_no_page_shows_whether_an_address_is_registered(anna, page):
    def answer(name, address):
        client = Client()
        if page == "sign-up":
            response = client.get(sign_up(client, name, address).url)
        elif page == "change":
            client = signed_in(member(name))
            response = client.post("/accounts/email/", {"email": address}, follow=True)
        else:
            response = reset(address)
        text = words(parse(response).main)
        return response.status_code, text.replace(address, "").replace(name, "").split()

    assert answer("Boris", anna.email) == answer("Clara", "nobody@example.org")


def test_a_family_can_share_an_address(anna):
    with_address("Boris", anna.email)
    reset(anna.email)
    assert sorted(re.search("Anna|Boris", each.body)[0] for each in sent()) == ["Anna", "Boris"]


def test_the_database_never_holds_a_reset_link(anna):
    def everything():
        return str([list(model._base_manager.values()) for model in apps.get_models()])

    reset(anna.email)
    waiting = everything()
    secret = link_in(sent()[0]).strip("/").rpartition("-")[2]
    assert secret not in waiting + everything()


def test_an_email_from_long_ago_is_not_sent(anna, clock):
    reset(anna.email)
    clock.shift(account_emails.LIFETIME)
    assert sent() == []


def test_nobody_can_be_pestered(anna):
    client, count = signed_in(member("Eve", email="victim@x.org")), 0
    for _ in range(7):
        page = client.post("/accounts/email/send-code/", follow=True).text
        count += len(sent())
    assert (count, "Too many emails" in page) == (5, True)
    sign_up(Client(), "Mallory", "Vic.tim+2@x.org")
    assert sent() == []
    assert sum(reset(anna.email) and len(sent()) for _ in range(7)) == 5


def test_a_stranger_cannot_use_up_the_emails_of_a_members_mailbox(clock):
    vera = member("Vera", email="vera@example.org")
    clock.shift(confirmation.DAY)
    for number in range(6):
        sign_up(Client(), f"Eve{number}", vera.email)
    assert len(sent()) == 5
    signed_in(vera).post("/accounts/email/send-code/")
    assert code_in(sent()[0]) == confirmation.code_for(vera, vera.email)


def test_an_address_that_is_too_long_in_lower_case_is_refused(client):
    address = "a@" + ("İ" * 60 + ".") * 3 + "org"  # each becomes two characters
    assert "at most 254" in sign_up(client, "Vera", address).text


def test_a_code_cannot_be_found_by_guessing(clock):
    client = signed_in(member("Eve", email="victim@x.org"))
    client.post("/accounts/email/send-code/")
    code = code_in(sent()[0])
    for guess in ["", "ё\0", *range(8)]:
        assert "not the code" in confirm(client, guess).text
    assert "Too many wrong codes" in confirm(client, code).text
    clock.shift(3601)
    assert "is confirmed" in confirm(client, f" {code[:4]} {code[4:]}").text


def test_a_member_sees_that_there_is_no_such_mailbox(anna, monkeypatch):
    def refuse(*_arguments):
        raise smtplib.SMTPRecipientsRefused({"typo@x.org": (550, b"5.1.1 User unknown")})

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    client = signed_in(anna)
    client.post("/accounts/email/", {"email": "typo@x.org"})
    sending.send_due("email")
    assert "typo@x.org could not be delivered" in client.get("/accounts/email/").text


def test_both_addresses_are_in_a_members_own_data_and_are_erased(anna):
    confirmation.change(anna, "new@x.org")
    own = json.loads("".join(data_export.json_chunks(anna)))["account"]
    for told in (own, signed_in(anna).get("/api/v1/me/").json()):
        said = told["email"], told["email_confirmed"], told["email_to_confirm"]
        assert said == ("anna@example.org", True, "new@x.org")
    closure.close(anna)
    assert (account_emails.stored().count(), Recipient.objects.count()) == (0, 0)


def test_a_restore_keeps_the_later_address_and_sends_no_email_again(anna):
    reset(anna.email)
    with lost():
        sent()
        addresses.set_address(anna, "new@x.org", is_confirmed=True)
    assert (addresses.confirmed_address(anna), outbox.pending("email").count()) == ("new@x.org", 0)


def test_a_restore_that_cannot_read_the_later_club_drops_unfinished_changes(anna):
    confirmation.change(anna, "new@x.org")
    with lost(is_readable=False):
        pass
    assert (addresses.unconfirmed_address(anna), outbox.pending("email").count()) == ("", 0)
    assert addresses.confirmed_address(anna) == "anna@example.org"
