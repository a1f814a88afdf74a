"""Wrong passwords stop the guesser, and not the member."""

import pytest
from django.test import Client

from accounts.models import Club
from accounts.sign_in import attempts
from tests.accounts.sign_in.test_signing_in import sign_in, sign_up
from tests.support.club import PASSWORD, member

pytestmark = pytest.mark.usefixtures("db", "clock")

LOCKED = "failed sign-ins. Try again in five minutes"


def at(number):
    return Client(REMOTE_ADDR=f"192.0.2.{number}")


def guess(client, name="Anna", times=8):
    return [LOCKED in sign_in(client, name, "wrong").text for _ in range(times)]


def known_device(name="Anna"):
    phone = at(1)
    sign_in(phone, name)
    phone.post("/accounts/logout/")
    return phone


def test_guessing_is_limited_by_name_whatever_its_spelling(client, clock):
    member("Вера")
    member("Anna")
    for spelling in ["Вера", "Bepa", "ВЕРА", "вeра"] * 2:
        sign_in(client, spelling, "wrong")
    client.defaults["HTTP_HOST"] = "testserver:81"
    assert LOCKED in sign_in(client, "Вера").text
    assert sign_in(client, "Anna").status_code == 302
    clock.shift(attempts.WINDOW_SECONDS)
    assert sign_in(Client(), "Вера").status_code == 302


def test_one_guesser_however_stubborn_locks_out_no_other_address():
    member("Anna")
    assert guess(at(1), times=30) == [False] * 8 + [True] * 22
    assert sign_in(at(2), "Anna").status_code == 302


def test_guessers_at_many_addresses_share_one_limit_which_spares_a_known_device():
    member("Anna")
    phone = known_device()
    refusals = [refused for number in range(1, 5) for refused in guess(at(number))]
    assert refusals.count(False) == attempts.MAX_PER_NAME
    assert LOCKED in sign_in(at(9), "Anna").text
    assert sign_in(phone, "Anna").status_code == 302


def test_a_known_device_gets_in_behind_a_router_that_has_used_up_its_guesses(monkeypatch):
    monkeypatch.setattr(attempts, "MAX_PER_ADDRESS", 3)
    member("Anna")
    phone = known_device()
    assert [guess(at(1), name, 1) for name in "abcd"] == [[False]] * 3 + [[True]]
    assert sign_in(phone, "Anna").status_code == 302


def test_a_known_device_is_limited_too_and_is_known_for_one_member():
    anna, boris = member("Anna"), member("Boris")
    phone, other = known_device(), known_device("Boris")
    guess(at(1))
    other.cookies[f"device_{anna.pk}"] = other.cookies[f"device_{boris.pk}"].value
    assert guess(other, times=1) == [True]
    assert guess(phone, times=9) == [False] * 8 + [True]


def test_strangers_cannot_keep_a_signed_in_member_from_confirming(client):
    client.force_login(anna := member("Anna"))
    for number in range(3):
        guess(at(number))
    client.post("/accounts/tokens/", {"purpose": "bot", "password": PASSWORD})
    assert anna.tokens.count() == 1


def test_an_applicants_right_password_is_no_failure_and_a_wrong_one_is(client, caplog):
    Club.objects.filter(pk=Club.get().pk).update(joining=Club.Joining.APPROVAL)
    sign_up(client, "Anna")
    with caplog.at_level("INFO", "accounts"):
        assert {sign_in(Client(), "Anna").url for _ in range(12)} == {"/accounts/application/"}
    assert "refused" not in caplog.text
    assert guess(Client(), times=9) == [False] * 8 + [True]


def test_a_flood_from_the_clubs_own_router_spares_a_known_device():
    member("Anna")
    phone, flooder = known_device(), at(1)
    for _ in range(201):
        sign_in(flooder, "Anna", "wrong")
    assert sign_in(phone, "Anna").status_code == 302


def test_even_right_passwords_are_checked_only_so_often(monkeypatch):
    monkeypatch.setattr(attempts, "MAX_CHECKS_PER_NAME", 2)
    member("Anna")
    assert [sign_in(Client(), "Anna").status_code for _ in range(3)] == [302, 302, 200]
