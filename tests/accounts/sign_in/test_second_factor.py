import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import membership, notices
from accounts.models import Application, AuditEntry, Club, Member
from accounts.sign_in import tokens
from accounts.signup import applications
from core.errors import Refusal
from gorbclub.desk.check_in import links
from gorbclub.desk.members import closure
from tests.support.club import PASSWORD, member
from tests.support.html import parse
from tests.support.second_factor import authenticators, code_now, turn_on

pytestmark = pytest.mark.usefixtures("db", "clock")

PAGES = "/accounts/two-step/"
ASKS = f"{PAGES}authenticate/"


def give_password(client, name="Anna", at="/accounts/login/"):
    return client.post(at, {"login": name, "password": PASSWORD})


def gets_in(code):
    client = Client()
    give_password(client)
    client.post(ASKS, {"code": code})
    return get_user(client).is_authenticated


def test_a_member_turns_it_on_from_settings_after_typing_their_password_again(client, clock):
    anna = member("Anna")
    client.force_login(anna)
    assert PAGES in client.get("/accounts/settings/").text
    asked = client.get(f"{PAGES}totp/activate/").url
    page = client.post(asked, {"password": PASSWORD}, follow=True)
    assert "no-store" in page["Cache-Control"]
    app_link = parse(page).select_one("a[href^='otpauth://totp/Anna?']")["href"]
    [secret] = parse_qs(urlsplit(app_link).query)["secret"]
    reloaded = client.get(f"{PAGES}totp/activate/").text
    assert (secret in reloaded, "errorlist" in reloaded) == (True, False)
    client.post(f"{PAGES}totp/activate/", {"code": "wrong"})
    assert not authenticators(anna)
    first = code_now(secret)
    page = client.post(f"{PAGES}totp/activate/", {"code": first}, follow=True)
    assert len(parse(page).find_all("code", string=re.compile(r"^\d{8}$"))) == 10
    cache.clear()  # as a restart does
    assert not gets_in(first)
    clock.shift(30)
    assert gets_in(code_now(secret))


def test_a_borrowed_phone_can_neither_turn_it_off_nor_read_the_codes(client):
    anna = member("Anna")
    codes = turn_on(anna)
    client.force_login(anna)
    for page in ("", "recovery-codes/", "recovery-codes/download/"):
        assert codes[0] not in client.get(PAGES + page, follow=True).text
    asked = client.post(f"{PAGES}totp/deactivate/").url
    assert authenticators(anna)
    client.post(asked, {"password": PASSWORD})
    assert not authenticators(anna)


def test_the_password_alone_opens_nothing_and_each_code_works_once(client):
    codes = turn_on(member("Anna"))
    assert give_password(client).url == ASKS
    assert parse(client.post(ASKS, {}, follow=True)).select_one("input[name=code]")
    assert not get_user(client).is_authenticated
    tried = ["000000", code_now(), code_now(), codes[0], codes[0]]
    assert [gets_in(code) for code in tried] == [False, True, False, True, False]


def test_a_code_stays_spent_across_a_restart_however_it_is_typed(client, clock):
    anna = member("Anna")
    turn_on(anna)
    code = code_now()
    assert gets_in(code)
    for again in (code, f"{code[:3]} {code[3:]}"):
        cache.clear()
        assert not gets_in(again)
    cache.clear()
    client.force_login(anna)
    assert "used already" in client.post(f"{PAGES}reauthenticate/", {"code": code}).text
    clock.shift(30)
    assert gets_in(code_now())


def test_guessing_is_stopped_even_for_one_who_signs_in_under_the_counters_own_name(clock):
    anna = member("Anna")
    turn_on(anna)
    guesser = member(f"mfa-auth-user-{anna.pk}")
    assert not any(gets_in(f"{guess:06}") for guess in range(8))
    assert give_password(Client(), guesser.username).url == "/"
    assert not gets_in(code_now())
    clock.shift(301)
    assert gets_in(code_now())


def test_the_admins_sign_in_asks_for_it_too(client, organizer):
    turn_on(organizer)
    typed = {"username": organizer.username, "password": PASSWORD}
    sign_in = client.post("/admin/login/?next=/admin/", typed).url
    assert give_password(client, organizer.username, sign_in).url == ASKS
    assert not get_user(client).is_authenticated
    assert client.post(ASKS, {"code": code_now()}).url == "/admin/"


def test_a_password_reset_asks_for_it_too(client):
    anna = member("Anna")
    turn_on(anna)
    form = client.get(membership.reset_link(anna)).url
    assert client.post(form, dict.fromkeys(["password1", "password2"], "новый пароль")).url == ASKS
    assert not get_user(client).is_authenticated


def test_a_sign_in_link_is_refused_even_if_it_was_made_earlier(client, organizer):
    anna = member("Anna")
    link = links.create(anna, organizer)
    turn_on(anna)
    with pytest.raises(Refusal, match="second_factor"):
        links.create(anna, organizer)
    assert "uses two-step sign-in" in client.post(link).text
    assert not get_user(client).is_authenticated


def test_a_browser_left_waiting_for_approval_does_not_get_round_it(client, organizer):
    Club.objects.filter(pk=Club.get().pk).update(joining=Club.Joining.APPROVAL)
    waiting = client.post("/accounts/signup/", {"username": "Anna", "password1": PASSWORD}).url
    applications.approve(Application.objects.get().pk, organizer)
    turn_on(Member.objects.get(username="Anna"))
    assert client.get(waiting).url == "/accounts/login/?next=/"
    assert not get_user(client).is_authenticated


def test_the_servers_owner_removes_a_lost_one_which_signs_the_lost_phone_out(client, capsys):
    anna = member("Anna")
    turn_on(anna)
    client.force_login(anna)
    tokens.create(anna, "my bot")
    call_command("member", "Anna", "--remove-two-step")
    said = capsys.readouterr().out
    assert "is off for Anna" in said
    assert ("API tokens revoked: 1." in said, anna.tokens.count()) == (True, 0)
    assert "turned off your two-step" in notices.text_of(anna.notices.get())
    assert not get_user(client).is_authenticated
    assert give_password(Client()).url == "/"
    assert AuditEntry.objects.get().action == AuditEntry.Action.SECOND_FACTOR
    with pytest.raises(CommandError, match="does not use"):
        call_command("member", "Anna", "--remove-two-step")


@pytest.mark.parametrize("method", ["get", "post"])
def test_one_left_at_the_code_page_when_it_is_removed_starts_again(client, method):
    turn_on(member("Anna"))
    give_password(client, at="/accounts/login/?next=/rules/")
    call_command("member", "Anna", "--remove-two-step")
    page = getattr(client, method)(ASKS, follow=True)
    [(sign_in, _status)] = page.redirect_chain
    assert "Two-step sign-in is now off" in page.text
    assert not get_user(client).is_authenticated
    assert give_password(client, at=sign_in).url == "/rules/"


def test_closing_an_account_removes_it():
    anna = member("Anna")
    turn_on(anna)
    closure.close(anna)
    assert not authenticators(anna)


def test_one_organizer_cannot_become_another_by_the_admins_own_form(desk, organizer):
    turn_on(member("Anna", role="organizer"))
    desk.post("/admin/login/", {"username": "Anna", "password": PASSWORD})
    assert get_user(desk) == organizer
