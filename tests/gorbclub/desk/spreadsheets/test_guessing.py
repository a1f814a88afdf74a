"""What the columns and rows of a list are taken for, with nobody to ask."""

import pytest

from gorbclub.desk.spreadsheets import headings, roster
from gorbclub.desk.spreadsheets.readers import files
from tests.support.lists import old_workbook, open_document, people, read, tabbed, workbook

VERA = ("Вера Лесная", "Вера Лесная", "vera@example.org", None)
KIT = ("Kit Lee", "Kit Lee", "kit@example.org", None)


def merging(*spans):
    def merge(sheet):
        for span in spans:
            sheet.merge_cells(span)

    return merge


@pytest.mark.parametrize(
    "heading",
    [
        *("Ваше имя", "Ф.И.О. участника", "Как вас зовут?", "1. Укажите ваши ФИО полностью *"),
        *("Фамилия, имя участника", "Имя / Name", "What's your name?", "Player’s full name"),
    ],
)
def test_a_heading_of_names_is_known_as_a_form_words_it(heading):
    assert people(f"{heading};Город\nВера Лесная;Тверь") == [(*VERA[:2], "", None)]


@pytest.mark.parametrize(
    "heading", ["Баланс, фишек", "Баланс в фишках", "Баланс на 01.09.2030", "Current balance"]
)
def test_a_heading_of_chips_is_known_with_its_unit_or_its_date(heading):
    assert people(f"Ник;{heading}\nvera;1 500,00") == [("vera", "", "", 1500)]


@pytest.mark.parametrize(
    "heading", ["Имя тренера", "Email родителя", "Баланс, руб.", "Club name", "User 1", "Chips won"]
)
def test_a_heading_about_something_else_is_left_out(heading):
    assert people(f"Фамилия;{heading}\nЛесная;12") == [("Лесная", "Лесная", "", None)]


def test_a_plain_heading_outranks_a_looser_one():
    text = "Contact name,Name,Contact email,Email\nAnn,Kit Lee,ann@example.org,kit@example.org"
    assert people(text) == [KIT]


EXPORTS = {
    "google contacts": "First Name,Middle Name,Last Name,Phonetic First Name,Nickname,"
    "E-mail 1 - Label,E-mail 1 - Value,E-mail 2 - Value\n"
    "Kit,,Lee,Kitt,,* Home,kit@example.org ::: k@example.org,work@example.org",
    "older google contacts": "Name,Given Name,Additional Name,Family Name,Name Prefix,"
    "E-mail 1 - Type,E-mail 1 - Value\nKit Lee,Kit,,Lee,Dr,*,kit@example.org",
    "outlook": "Title,First Name,Middle Name,Last Name,Assistant's Name,E-mail Address,E-mail Type,"
    "E-mail Display Name,E-mail 2 Address,User 1\n"
    "Mr,Kit,,Lee,Ann,kit@example.org,SMTP,Kit Lee (kit@example.org),k@example.org,x",
    "thunderbird": "First Name,Last Name,Display Name,Nickname,Primary Email,Secondary Email\n"
    "Kit,Lee,Kit Lee,,kit@example.org,k@example.org",
    "google forms": "Timestamp,Username,Your name\n2030/01/02 10:00,kit@example.org,Kit Lee",
    "microsoft forms": "ID,Start time,Email,Name,Your name,Your email\n"
    "1,1/2/30 10:00,anonymous,,Kit Lee,kit@example.org",
    "a surname beside the whole name": "Surname,Name,Email\nLee,Kit Lee,kit@example.org",
    "a pet name beside the parts": "Display Name,First Name,Last Name,Email\n"
    "Dad,Kit,Lee,kit@example.org",
    "only the whole name filled in": "Full name,First Name,Last Name,Email\n"
    "Kit Lee,,,kit@example.org",
}


@pytest.mark.parametrize("source", EXPORTS)
def test_an_address_book_or_a_form_gives_its_people_with_their_email(source):
    assert people(EXPORTS[source]) == [KIT]


def test_commas_in_a_heading_are_not_taken_for_the_separator():
    text = "Фамилия, имя, отчество;Телефон\nЛесная Вера;555-01"
    assert people(text) == [("Лесная Вера", "Лесная Вера", "", None)]


def test_a_member_called_nick_is_not_taken_for_the_headings():
    assert [each[0] for each in people("Players\nAnn\nNick\nKit")] == ["Ann", "Nick", "Kit"]


def test_accents_stay_in_a_name_and_a_stress_mark_does_not_split_it():
    found = people("name\nTrần Thị Hương\nИва\u0301н Лесной")
    assert [each[0] for each in found] == ["Trần Thị Hương", "Иван Лесной"]


def test_a_dash_in_a_long_name_is_not_taken_for_a_first_name():
    assert people("ФИО\nЛесная - Луговая Вера Петровна")[0][0] == "Лесная - Луговая Вера П."


TWO_TIERS = [
    ["Состав"],
    ["№", "Игрок", "", "Эл. почта"],
    ["", "Имя", "Фамилия", ""],
    [1, "Вера", "Лесная", "vera@example.org"],
]


@pytest.mark.parametrize(
    "data",
    [
        workbook(TWO_TIERS, touch=merging("A1:D1", "A2:A3", "B2:C2", "D2:D3")),
        open_document(TWO_TIERS),
        tabbed(TWO_TIERS),
    ],
    ids=["xlsx", "ods", "pasted"],
)
def test_headings_in_two_rows_are_read_together(data):
    assert people(data) == [VERA]


def sections(first, second):
    return [["Имя", "Почта"], [first], VERA[1:3], [second], KIT[1:3], ["Дима"]]


SECTIONS = {
    "xlsx": workbook(sections("Рыбаки", "Old hands"), touch=merging("A2:B2", "A4:B4")),
    "xls": old_workbook(sections("Рыбаки", "Old hands"), [(1, 1, 0, 1), (3, 3, 0, 1)]),
    "ods": open_document(sections("Группа А", "Ветераны")),
    "pasted": tabbed(sections("Group 1", "По вторникам:")),
}


@pytest.mark.parametrize("kind", SECTIONS)
def test_a_section_row_is_left_out_with_a_remark(kind):
    assert people(SECTIONS[kind]) == [VERA, KIT, ("Дима", "Дима", "", None)]
    assert [line.row.number for line in read(SECTIONS[kind]).lines if line.remark] == [2, 4]


def test_a_name_that_is_merged_as_its_heading_is_or_over_its_parts_is_a_member():
    wide = workbook([["ФИО", "", "Фишки"], ["Kit Lee"]], touch=merging("A1:B1", "A2:B2"))
    assert people(wide) == [("Kit Lee", "Kit Lee", "", None)]
    parts = workbook([["Имя", "Фамилия", "Фишки"], ["Kit Lee", "", 5]], touch=merging("A2:B2"))
    assert people(parts) == [("Kit Lee", "Kit Lee", "", 5)]


@pytest.mark.parametrize(
    ("line", "email"),
    [
        ("12. Вера Лесная", ""),
        ("3)Вера Лесная", ""),
        ("Вера Лесная <Vera@example.org>", "vera@example.org"),
        ("1. Вера Лесная - vera@example.org", "vera@example.org"),
    ],
)
def test_a_line_copied_from_a_chat_or_a_letter_loses_its_number_and_hides_its_address(line, email):
    assert people(f"Имя\n{line}") == [(*VERA[:2], email, None)]

    [sheet] = files.read(line.encode(), headings.count_known)
    [person] = roster.read(sheet, roster.Choices()).lines
    assert (person.username, person.name, person.email) == (*VERA[:2], email)


def test_a_name_beside_a_username_is_kept_as_written():
    assert people("Ник;Имя\nvera;1. Вера") == [("vera", "1. Вера", "", None)]
