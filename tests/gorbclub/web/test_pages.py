import re

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import Club
from banks.models import Transfer
from tests.support.club import (
    chips,
    look,
    member,
    members,
    open_tables,
    play_to_the_end,
    start,
    tournament_of,
    wait_for_deadline,
)
from tournaments.entries import registration

pytestmark = pytest.mark.django_db


def admin_pages():
    reverse("admin:index")  # loading the routes registers the last of the models
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        for row in model.objects.all()[:30]:
            yield reverse(f"{name}_change", args=[row.pk])


def test_the_admin_opens_for_an_organizer_and_shows_no_live_card(clock, desk):
    cup = start(tournament_of(members(3)), clock)
    [table] = open_tables(cup)
    wait_for_deadline(table, clock)
    assert not any(model._meta.model_name in ("hand", "table") for model in admin.site._registry)
    for path in ("/admin/", *admin_pages()):
        response = desk.get(path, follow=True)
        assert response.status_code == 200, path
        assert look(table).hand.seed not in response.text
        assert not re.search(r"\b(10|[6-9JQKA])[SHDC]\b", strip_tags(response.text)), path


def test_the_admin_is_shut_to_members(client):
    client.force_login(member("Anna"))
    for path in (
        *admin_pages(),
        "/admin/accounts/member/1/chips/",
        "/admin/tournaments/tournament/1/start/",
    ):
        assert client.get(path, follow=True).status_code == 403, path


def test_the_ledger_is_read_only(desk):
    row = f"/admin/banks/transfer/{Transfer.objects.get().pk}"
    for path in (f"{row}/change/", f"{row}/delete/", "/admin/banks/transfer/add/"):
        assert desk.post(path, {"amount": 5, "post": "yes"}).status_code == 403


def test_a_statement_accounts_for_every_chip(clock, client):
    anna, boris = members(2)
    cup = tournament_of([anna, boris], round_count=1)
    registration.withdraw(cup.pk, anna.player)
    registration.join(cup.pk, anna.player)
    play_to_the_end(cup, clock)
    client.force_login(anna)
    lines = client.get("/statement/").context["lines"]
    assert [line.posting.reason for line in lines] == [
        "prize",
        "buy_in",
        "refund",
        "buy_in",
        "welcome",
    ]
    assert sum(line.change for line in lines) == lines[0].balance == chips(anna)
    assert lines[0].about == cup


@pytest.mark.parametrize("path", ["/", "/rules/", "/tournaments/", "/admin/", "/accounts/login/"])
@pytest.mark.parametrize(
    ("language", "word"), [("ru", "Турниры"), ("en", "Tournaments"), ("de", "Tournaments")]
)
def test_pages_follow_the_browsers_language(client, path, language, word):
    assert word in client.get(path, HTTP_ACCEPT_LANGUAGE=language, follow=True).text


def test_errors_have_pages_of_their_own_in_the_visitors_language(monkeypatch):
    russian = Client(
        enforce_csrf_checks=True, raise_request_exception=False, HTTP_ACCEPT_LANGUAGE="ru"
    )
    assert "Форма устарела" in russian.post("/practice/").text
    russian.force_login(member("Anna"))
    assert "Страница недоступна" in russian.get("/admin/", follow=True).text
    monkeypatch.setattr(Club, "get", lambda: 1 / 0)  # as if the database were down
    assert "Что-то пошло не так" in russian.get("/").text
