"""At the desk, whatever was misread is put right in the preview."""

import pytest
from django.conf import settings

from accounts.models import AuditEntry, Club, Member
from gorbclub.desk.spreadsheets import limits
from gorbclub.ops import verification
from tests.support.club import chips, member
from tests.support.lists import CLEAN, PEOPLE, Preview, tabbed, workbook

pytestmark = pytest.mark.django_db


def imported():
    members = Member.objects.filter(role="member").order_by("pk")
    return [(each.username, each.full_name, each.email, chips(each)) for each in members]


def usernames():
    return [each[0] for each in imported()]


def test_what_was_previewed_is_what_is_added_and_only_once(desk, organizer):
    preview = Preview.of(desk, tabbed([*CLEAN, ["ольга", "", "", 5], ["Дима"]]))
    assert "Already in the club as Ольга" in preview.text
    assert "Kit O&#x27;Neil, Sr." in preview.text
    assert imported() == []

    Club.objects.update(welcome_chips=7)
    assert "4 members were added." in preview.add({"reason": "Old list"}).text
    assert "That list has been imported." in preview.add().text
    assert imported() == [*PEOPLE, ("Дима", "", "", 1000)]
    entry = AuditEntry.objects.get()
    assert (entry.organizer, entry.reason) == (organizer, "Old list")
    assert entry.detail == "Members: 4; chips: 3540; Pasted rows"
    assert list(verification.problems()) == []


def test_two_tabs_each_add_their_own_list(desk):
    first, second = Preview.of(desk, workbook(CLEAN)), Preview.of(desk, "name\nGrace")
    first.add()
    assert imported() == PEOPLE
    second.add()
    assert usernames()[3:] == ["Grace"]


def test_only_the_latest_previews_are_kept(desk):
    oldest, *_others = [Preview.of(desk, "name\nGrace") for _ in range(5)]
    assert "expired" in oldest.add().text
    assert imported() == []


@pytest.mark.parametrize("how", ["in another tab", "with the button", "by a newcomer"])
def test_a_list_that_changed_after_it_was_shown_is_shown_again(desk, how):
    preview, changes = Preview.of(desk, "login\nvera\nkit"), {}
    if how == "in another tab":
        preview.send({"keep-2": None})
    elif how == "with the button":
        changes = {"keep-2": None}
    else:
        member("Vera")
    again = preview.add(changes)
    assert "Check the list again" in again.text
    assert not AuditEntry.objects.exists()
    assert "1 member was added." in again.add().text


def test_columns_that_cannot_be_guessed_are_chosen(desk):
    preview = Preview.of(desk, "Откуда;Кто;Сколько\nТверь;Вера Лесная;1 500,00\nОмск;Kit Lee;40")
    assert "The headings are not clear." in preview.text
    preview = preview.send({"column-1": "full_name", "column-2": "chips"})
    assert preview.fields["column-0"] == ""
    preview.add()
    assert imported() == [("Вера Лесная", "Вера Лесная", "", 1500), ("Kit Lee", "Kit Lee", "", 40)]


def test_a_list_with_no_headings_loses_nobody(desk):
    Preview.of(desk, "Ann Lee,ann@example.org\nNick,nick@example.org").add()
    assert [each[::2] for each in imported()] == [
        ("Ann Lee", "ann@example.org"),
        ("Nick", "nick@example.org"),
    ]


def test_a_list_with_no_column_of_names_asks_for_one(desk):
    preview = Preview.of(desk, "101\n102")
    assert "Choose the column that has the names." in preview.text
    assert "add" not in preview.buttons
    preview.send({"column-0": "username"}).add()
    assert usernames() == ["101", "102"]


def test_of_two_columns_with_one_meaning_either_can_be_chosen(desk):
    preview = Preview.of(desk, "login,chips,Фишки\nvera,1,2")
    assert "The headings are not clear." in preview.text
    preview.send({"column-2": "chips"}).add()
    assert imported() == [("vera", "", "", 2)]


def test_errors_are_mended_or_left_out_in_place(desk):
    rows = "login,name,email,chips,bot\n<b>kit,,,1,\nvera,????,at home,many,maybe\nann,,,-1,"
    preview = Preview.of(desk, rows)
    assert "Rows with errors: 3." in preview.text
    assert "<b>kit" not in preview.text
    assert (preview.fields["username-2"], preview.fields["chips-3"]) == ("<b>kit", "many")
    assert "Nobody was added" in preview.send(add="").text
    mended = {"full_name-3": "Вера", "email-3": "", "chips-3": "2 000", "bot-3": "no"}
    preview.send({"username-2": "kit", "keep-4": None} | mended).add()
    assert imported() == [("kit", "", "", 1), ("vera", "Вера", "", 2000)]


def test_a_namesake_in_the_list_or_in_the_club_is_given_another_name(desk):
    preview = Preview.of(desk, "Name,Phone\nKit Lee,555-01\nKit Lee,555-02\nОльга,555-03")
    assert "add" not in preview.buttons
    preview.send({"username-3": "Kit Lee 2", "username-4": "Ольга К."}).add()
    assert [each[:2] for each in imported()] == [
        ("Kit Lee", "Kit Lee"),
        ("Kit Lee 2", "Kit Lee"),
        ("Ольга К.", "Ольга"),
    ]


def test_a_row_that_was_left_out_can_be_brought_back(desk):
    preview = Preview.of(desk, "Ann\nPlayer\nKit\nTeam B")
    assert {"keep-1", "keep-2", "keep-4"}.isdisjoint(preview.fields)
    preview.send({"keep-1": "on", "keep-4": "on"}).add()
    assert usernames() == ["Ann", "Kit", "Team B"]


def test_leaving_a_row_out_does_not_bring_in_its_repeat(desk):
    Preview.of(desk, "login\nvera\nvera\nkit").send({"keep-2": None}).add()
    assert usernames() == ["kit"]


def test_edits_survive_paging_and_a_change_of_columns(desk):
    preview = Preview.of(desk, "login,other\n" + "".join(f"a{n},b{n}\n" for n in range(2, 62)))
    preview = preview.send({"username-2": "first", "keep-3": None, "reason": "Why"}, page="2")
    assert "username-2" not in preview.fields
    preview = preview.send({"username-61": "last", "column-1": "username"})
    assert preview.fields["username-61"] == "last"
    preview.add()
    assert usernames() == ["first", *(f"b{n}" for n in range(4, 61)), "last"]
    assert AuditEntry.objects.get().reason == "Why"


def test_an_error_at_the_end_of_a_long_list_is_on_the_first_page(desk):
    preview = Preview.of(desk, "login\n" + "".join(f"a{n}\n" for n in range(2, 1200)) + "?")
    preview.send({"username-1200": "last"}).add()
    assert Member.objects.latest("pk").username == "last"


def test_the_fullest_page_is_within_djangos_limit_on_fields(desk):
    headings = ["login", "bot", *["x"] * (limits.MAX_COLUMNS - 2)]
    rows = [[f"p{n}", "yes" if n < 100 else "?", *headings[2:]] for n in range(200)]
    preview = Preview.of(desk, tabbed([*[["Title"]] * limits.MAX_TITLE_ROWS, headings, *rows]))
    assert 600 < len(preview.fields) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 100
    assert preview.send().fields.keys() == preview.fields.keys()


def test_another_sheet_is_chosen_and_has_edits_of_its_own(desk):
    preview = Preview.of(desk, workbook([["Notes"]], CLEAN, [["login"], ["ann"], ["bob"]]))
    assert preview.fields["sheet"] == "1"
    preview.send({"keep-2": None, "sheet": "2"}).add()
    assert usernames() == ["ann", "bob"]


def test_an_encoding_that_was_guessed_wrong_is_changed(desk):
    preview = Preview.of(desk, "username\nЯн".encode("koi8-r"))
    preview.send({"encoding": "koi8-r"}).add()
    assert usernames() == ["Ян"]


def test_a_row_with_a_cell_too_many_is_pointed_out(desk):
    preview = Preview.of(desk, "login,name\nkit,Kit Lee, Sr.")
    assert "more cells than there are headings" in preview.text
    preview.send({"full_name-2": "Kit Lee, Sr."}).add()
    assert imported() == [("kit", "Kit Lee, Sr.", "", 1000)]
