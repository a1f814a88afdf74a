"""An organizer changes a member's names."""

import json

import pytest
from django.test import Client

from accounts import notices
from accounts.models import AuditEntry, Member, Notice
from accounts.signup import applications
from gorbclub.desk.members import closure, data_export
from tests.support.club import PASSWORD, fresh, member, table_of
from tests.support.desk import save
from tournaments.control_room import on_behalf
from tournaments.models import KeptApart


def rename(desk, person, **names):
    return save(desk, f"/admin/accounts/member/{person.pk}/rename/", **names).text


def signs_in(name):
    return Client().post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code


def test_a_renamed_member_is_told_stays_signed_in_and_signs_in_by_the_new_name(desk):
    anna, phone = member("Ana"), Client()
    phone.force_login(anna)
    rename(desk, anna, name=" Анна  П. ")
    assert phone.get("/api/v1/me/").json()["player"]["name"] == "Анна П."
    assert (signs_in("анна п."), signs_in("Ana")) == (302, 200)
    assert "“Анна П.”" in notices.text_of(Notice.objects.get())
    [logged] = json.loads("".join(data_export.json_chunks(fresh(anna))))["account_history"]
    assert (logged["action"], logged["detail"]) == ("renamed", "Ana")


def test_a_name_can_change_only_its_capitals(desk):
    anna = member("anna")
    rename(desk, anna, name="Anna")
    assert (fresh(anna).username, fresh(anna.player).name) == ("Anna", "Anna")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "Bорис"}, "already taken"),
        ({"name": "Юра"}, "already taken"),
        ({"name": "<b>"}, "letters"),
        ({"name": ""}, "required"),
        ({"full_name": "An\x01na"}, "invisible character"),
        ({"full_name": "a" * 151}, "at most 150"),
    ],
)
def test_a_bad_name_is_refused_and_neither_name_changes(desk, typed, why):
    anna, _ = member("Anna", full_name="Ana"), member("Ворис")
    applications.apply(Member(username="Юра", password="x"))
    assert why in rename(desk, anna, **{"name": "Аня", "full_name": "Анна"} | typed)
    assert (fresh(anna).username, fresh(anna).full_name) == ("Anna", "Ana")


def test_an_organizer_corrects_a_full_name_but_not_another_organizers(desk):
    anna, rival = member("Anna", full_name="Ana"), member("Rival", role="organizer")
    for _ in range(2):
        rename(desk, anna, full_name=" Анна  Петрова ")
    assert "another organizer" in rename(desk, rival, full_name="Nobody")
    assert (fresh(anna).full_name, fresh(rival).full_name) == ("Анна Петрова", "")
    assert AuditEntry.objects.get().action == "full_name"


def test_nobody_is_renamed_in_the_middle_of_a_game(desk):
    anna = member("Anna")
    table_of([anna, member("Boris")])
    assert "at a table" in rename(desk, anna, name="Аня")
    assert fresh(anna.player).name == "Anna"


def test_closing_the_account_erases_former_names_too(desk, organizer):
    anna = member("Зоя Ёлкина")
    on_behalf.keep_apart(KeptApart(one=anna.player, other=organizer.player), by=organizer)
    for name in ("1984", "Zoe"):
        rename(desk, anna, name=name)
    closure.close(fresh(anna))
    kept = str(list(AuditEntry.objects.values_list("detail", "changes", "reason")))
    assert [name for name in ("Ёлкина", "1984", "Zoe") if name in kept] == []
