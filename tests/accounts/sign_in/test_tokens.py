import json
import re

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts import membership
from accounts.models import Club, Member, Token
from accounts.sign_in import tokens
from core.errors import Refusal
from gorbclub.desk.check_in import links
from gorbclub.desk.members import closure, data_export
from tests.support.club import PASSWORD, fresh, member

pytestmark = pytest.mark.django_db

PAGE, API = "/accounts/tokens/", "/api/v1/tournaments/"


@pytest.fixture
def anna(client):
    person = member("Anna")
    client.force_login(person)
    return person


def ask(secret, path=API, method="get"):
    program = Client(enforce_csrf_checks=True)
    return getattr(program, method)(path, headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_kept_only_as_a_hash(client, anna):
    made = client.post(PAGE, {"purpose": "<b>bot</b>", "password": PASSWORD}, follow=True)
    [secret] = re.findall(r"gorb_[\w-]{43}", made.text)
    assert "no-store" in made["Cache-Control"]
    assert ask(secret).status_code == 200

    page, data = client.get(PAGE).text, "".join(data_export.json_chunks(anna))
    assert "&lt;b&gt;bot" in page
    assert [list(row) for row in json.loads(data)["tokens"]] == [["name", "at", "last_used_at"]]
    kept = [list(Token.objects.values()), dict(client.session), client.cookies, page, data]
    assert secret.removeprefix("gorb_") not in str(kept)


@pytest.mark.parametrize(
    "typed", [{"password": "a guess"}, {"purpose": " "}, {"purpose": "x" * 61}, {"purpose": "a\0b"}]
)
def test_making_one_takes_a_name_and_the_password(client, anna, typed):
    page = client.post(PAGE, {"purpose": "bot", "password": PASSWORD} | typed).text
    assert "errorlist" in page
    assert not Token.objects.exists()


def test_a_new_token_is_shown_only_to_its_owner(client, anna):
    client.post(PAGE, {"purpose": "bot", "password": PASSWORD})
    client.force_login(member("Boris"))
    assert "gorb_" not in client.get(PAGE).text


def test_a_member_has_at_most_ten(client, anna):
    for _ in range(10):
        tokens.create(anna, "bot")
    assert "at most 10" in client.post(PAGE, {"purpose": "bot", "password": PASSWORD}).text


def test_the_last_use_is_noted_at_most_once_a_minute(clock, client, anna):
    secret = tokens.create(anna, "bot")
    assert "Never used" in client.get(PAGE).text
    for seconds, shown in ((30, "18:00"), (45, "18:00"), (45, "18:02")):
        clock.shift(seconds)
        ask(secret)
        assert f"Last used: 1 March 2030, {shown}" in client.get(PAGE).text


def test_a_member_revokes_only_their_own(client, anna):
    secrets = [tokens.create(owner, "bot") for owner in (anna, anna, member("Boris"))]
    first, _, others = Token.objects.order_by("pk")
    assert client.get(f"{PAGE}{first.pk}/revoke/").status_code == 405
    assert client.post(f"{PAGE}{first.pk}/revoke/").status_code == 302
    assert client.post(f"{PAGE}{others.pk}/revoke/").url == PAGE
    tokens.revoke(anna, others.pk)
    assert [ask(secret).status_code for secret in secrets] == [401, 200, 200]


def test_a_token_that_outlives_its_members_access_does_not_work(anna):
    secret = tokens.create(anna, "bot")
    Member.objects.filter(pk=anna.pk).update(is_active=False)  # as a host might, in a shell
    assert ask(secret).json()["code"] == "bad_token"


def test_a_token_opens_the_api_of_a_members_only_club_and_nothing_else(client, organizer):
    Club.objects.update_or_create(pk=1, defaults={"members_only": True})
    secret = tokens.create(organizer, "bot")
    answer = ask(secret)
    assert (answer.status_code, dict(answer.cookies)) == (200, {})
    assert ask(secret, method="post").status_code == 405  # and not a refusal for want of CSRF
    for path in ("/admin/", "/", PAGE, "/accounts/data/"):
        assert "/login/" in ask(secret, path)["Location"]
    for name in ("token", "access_token"):
        assert client.get(API, {name: secret}).json()["code"] == "members_only"


@pytest.mark.parametrize("secret", ["", "gorb_wrong", "é", "two words"])
def test_a_wrong_token_is_refused_even_beside_a_good_cookie(client, anna, secret):
    answer = client.get(API, headers={"Authorization": f"Bearer {secret}"})
    assert (answer.status_code, answer.json()["code"]) == (401, "bad_token")
    assert answer["WWW-Authenticate"].startswith("Bearer")


def test_a_proxys_own_password_is_not_taken_for_a_token(client):
    assert client.get(API, headers={"Authorization": "Basic YTpi"}).status_code == 200


def suspend_and_restore(anna, organizer, client):
    membership.set_role_or_access(anna, None, False, organizer, "Table talk")
    membership.set_role_or_access(anna, None, True, organizer)


def close_the_account(anna, organizer, client):
    closure.close(anna)


def spend_a_link(anna, organizer, client):
    links.redeem(links.create(anna, organizer).split("/")[-2])


def promote_one_who_came_by_a_link(anna, organizer, client):
    Member.objects.filter(pk=anna.pk).update(link_used_at=anna.joined_at - membership.PROBATION)
    membership.set_role_or_access(anna, "organizer", None, organizer)


def change_the_password(anna, organizer, client):
    typed = {"oldpassword": PASSWORD} | dict.fromkeys(["password1", "password2"], "a new one 77")
    client.post("/accounts/password/change/", typed)


def reset_the_password(anna, organizer, client):
    client.logout()
    form = client.get(membership.reset_link(fresh(anna)))["Location"]
    client.post(form, dict.fromkeys(["password1", "password2"], "a new one 77"))


@pytest.mark.parametrize(
    "action",
    [
        suspend_and_restore,
        close_the_account,
        spend_a_link,
        promote_one_who_came_by_a_link,
        change_the_password,
        reset_the_password,
    ],
)
def test_what_ends_a_members_tokens_for_good(client, anna, organizer, action):
    secret, others = tokens.create(anna, "bot"), tokens.create(organizer, "bot")
    action(anna, organizer, client)
    assert (ask(secret).status_code, ask(others).status_code) == (401, 200)
    assert not anna.tokens.exists()


def test_a_request_under_way_leaves_no_token_behind_a_spent_link(client, anna, organizer):
    spend_a_link(anna, organizer, client)
    with pytest.raises(Refusal, match="signed_out"):
        tokens.create(anna, "bot")


def test_signing_out_or_a_rehashed_password_ends_no_token(client, anna):
    secret = tokens.create(anna, "bot")
    client.post("/accounts/logout/")
    outdated = make_password(PASSWORD, salt="short")
    Member.objects.update(password=outdated)
    assert fresh(anna).check_password(PASSWORD)
    assert fresh(anna).password != outdated
    assert ask(secret).status_code == 200
