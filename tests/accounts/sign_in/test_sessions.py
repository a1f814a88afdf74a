"""How long a sign-in lasts, and the warning before it is given up."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import membership
from accounts.sign_in.sockets import ended_sign_ins
from core.db import writer
from core.sockets import sign_ins
from tests.accounts.sign_in.test_signing_in import sign_in
from tests.support.club import member
from tests.support.html import parse

pytestmark = pytest.mark.usefixtures("db", "clock")


def is_in(phone):
    return phone.get("/statement/").status_code == 200


def writes_of(visit):
    with CaptureQueriesContext(connection) as queries:
        visit()
    return [each["sql"] for each in queries if each["sql"].startswith(("UPDATE", "INSERT"))]


def test_a_session_ends_ninety_days_after_its_last_use(client, clock):
    member("Anna")
    sign_in(client, "Anna")
    for _ in range(6):
        clock.shift(timedelta(days=89))
        page = client.get("/statement/")
        assert (page.status_code, page.cookies["sessionid"]["max-age"]) == (200, 400 * 24 * 3600)
    clock.shift(timedelta(days=90))
    assert not is_in(client)


def test_renewing_costs_one_write_a_day(client, clock):
    client.force_login(member("Anna"))
    counts = []
    for hours in (0, 23, 1, 0, 23, 1):
        clock.shift(timedelta(hours=hours))
        counts.append(len(writes_of(lambda: client.get("/rules/"))))
    assert counts == [0, 0, 1, 0, 0, 1]


def test_an_open_socket_keeps_its_session_alive(client, clock, monkeypatch):
    monkeypatch.setattr(writer, "submit", lambda work: work())
    client.force_login(anna := member("Anna"))
    sockets = [sign_ins.Viewer(anna.player_id, client.session.session_key, anna.pk, anna.password)]
    for _ in range(3):
        clock.shift(timedelta(days=60))
        assert not ended_sign_ins(sockets)
        assert not writes_of(lambda: ended_sign_ins(sockets))
    assert is_in(client)


@pytest.mark.parametrize("cookie", ["a" * 32, "short", '"aaaaaaaa\\000a"'])
def test_a_made_up_cookie_is_dropped(client, cookie):
    assert client.get("/rules/", HTTP_COOKIE=f"sessionid={cookie}").cookies["sessionid"].value == ""


@pytest.mark.parametrize("path", ["/", "/admin/"])
def test_one_with_no_password_is_warned_before_signing_out(client, organizer, path):
    at_once, asks_first = "form[action='/accounts/logout/']", "a[href='/accounts/logout/']"
    client.force_login(organizer)
    assert parse(client.get(path)).select(at_once)
    client.force_login(membership.create_member("Anna", role="organizer"))
    page = parse(client.get(path))
    assert not page.select(at_once)
    assert page.select(asks_first)
    assert "You have no password" in client.get("/accounts/logout/").text
    assert is_in(client)
    client.post("/accounts/logout/")
    assert not is_in(client)
