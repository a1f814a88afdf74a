import unicodedata
from datetime import date

import pytest
from django.utils import translation

from gorbclub.desk.spreadsheets.planner import Plan
from tests.support.lists import (
    CLEAN,
    PEOPLE,
    old_workbook,
    open_document,
    people,
    read,
    refusal,
    repacked,
    strict,
    tabbed,
    workbook,
)

COMMAS = """username,name,email,chips
vera,Вера Лесная,vera@example.org,2500
Пётр,Пётр Яковлев,,0
kit,"Kit O'Neil, Sr.",kit@example.org,40
"""
RUSSIAN = """Состав клуба, осень;;;
;;;
ФИШКИ;Эл. почта ;ник;Ф.И.О.
2\xa0500,00;Vera@Example.org; vera ;Вера  Лесная
;;;
0,00;-;Пётр;Пётр Яковлев
ФИШКИ;Эл. почта ;ник;Ф.И.О.
40;kit@example.org;kit;Kit O'Neil, Sr.
2 540;;Итого:;
"""


def problems(data):
    return Plan(read(data).lines).problems


SAVED = {
    "clean": COMMAS,
    "russian excel": RUSSIAN.replace("\n", "\r\n").encode("cp1251"),
    "old mac": COMMAS.replace("\n", "\r").encode("mac-cyrillic"),
    "decomposed": unicodedata.normalize("NFD", COMMAS),
    "separator line": "sep=;\n" + RUSSIAN,
    "padded": COMMAS.replace(",", " , ").replace("Neil , ", "Neil,"),
    "lone title": "Members\n\n" + COMMAS,
    "xlsx": workbook(CLEAN),
    "strict xlsx": strict(workbook(CLEAN)),
    "xls": old_workbook(CLEAN),
    "ods": open_document(CLEAN),
    "xlsx off the corner": workbook([["Notes"]], [["Club"], [], *([None, *r] for r in CLEAN)]),
    "xlsx that overstates its size": repacked(workbook(CLEAN), b"A1:D4", b"A1:XFD1048576"),
    "xlsx that understates it": repacked(workbook(CLEAN), b"A1:D4", b"A1:A1"),
} | {
    encoding: tabbed(CLEAN).encode(encoding)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1251", "koi8-r", "cp866")
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_same_members_as_a_clean_one(how):
    assert people(SAVED[how]) == PEOPLE


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((n, e) for n in ("Юля", "маша", "Олег") for e in ("cp1251", "koi8-r", "cp866")),
        *((name, "cp1252") for name in ("José", "Zoë", "Jürgen Groß", "Émile")),
        ("Jürgen Groß", "mac-roman"),
    ],
)
def test_one_short_name_is_enough_to_tell_the_encoding(name, encoding):
    assert people(f"username\n{name}".encode(encoding))[0][0] == name


CAPITALS = ["ИВАНОВ ПЁТР", "СМИРНОВА АННА", "КУЗНЕЦОВ ОЛЕГ"]


@pytest.mark.parametrize("heading", ["ФИО", "Имя;Почта", "name;фишки"])
@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_a_list_in_capitals_is_read_by_its_russian_headings(heading, encoding):
    data = "\r\n".join([heading, *CAPITALS]).encode(encoding)
    assert [person[0] for person in people(data)] == CAPITALS


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
def test_capitals_under_english_headings_are_not_imported_garbled(encoding):
    assert refusal("\r\n".join(["name", *CAPITALS]).encode(encoding)) == "unclear_encoding"


def test_the_only_russian_name_may_be_the_last_of_a_long_list():
    rows = "".join(f"p{at},{'x' * 100}\n" for at in range(2500))
    assert people(f"login,note\n{rows}Вера Лесная,".encode("cp1251"))[-1][0] == "Вера Лесная"


def test_rows_in_two_encodings_are_not_imported_garbled():
    [problem] = problems("login\nВера\n".encode() + "Пётр".encode("cp1251"))
    assert "garbled" in problem.message


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("login\nvera", ("vera", "")),
        ("Имя\nВера Лесная", ("Вера Лесная", "Вера Лесная")),
        ("name\nKit O'Neil, Sr.", ("Kit ONeil Sr.", "Kit O'Neil, Sr.")),
        ("Фамилия;Имя\nЛесная;Вера", ("Вера Лесная", "Вера Лесная")),
        ("Игрок;ФИО\nvera;Вера Лесная", ("vera", "Вера Лесная")),
        ("ФИО\nЛесная Александра Петровна", ("Лесная Александра П.", "Лесная Александра Петровна")),
    ],
)
def test_either_name_is_enough(text, wanted):
    assert people(text) == [(*wanted, "", None)]


@pytest.mark.parametrize(
    ("separator", "written", "wanted"),
    [
        (",", ["1,000", "1,500.00", "2.500E+03", "+7"], [1000, 1500, 2500, 7]),
        (";", ["1.000", "1 500,00", "1'200", "1,5E+03"], [1000, 1500, 1200, 1500]),
        ("\t", ["1,000", "2,500"], [1000, 2500]),
    ],
)
def test_numbers_are_read_as_excel_writes_them(separator, written, wanted):
    rows = [f'p{at}x{separator}"{number}"' for at, number in enumerate(written)]
    found = people("\n".join([f"login{separator}chips", *rows]))
    assert [chips for *_, chips in found] == wanted


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ("vera;;;1,000", "D (chips)", "could be 1000 or 1."),
        ("vera;;;12,5", "D (chips)", "whole numbers"),
        ("vera;;;-5", "D (chips)", "fewer than 0"),
        ("vera;;;79161234567", "D (chips)", "at most"),
        ("vera;;;many", "D (chips)", "not a number"),
        ("vera;;vera at home;", "C (email)", "valid email"),
        ("vera;#Н/Д;;", "B (name)", "error from Excel"),
        ("vera;???? ??????;;", "B (name)", "lost or garbled"),
        (f"vera;{'Вера'.encode().decode('cp1251')};;", "B (name)", "lost or garbled"),
        (f"vera;{'я' * 151};;", "B (name)", "too long"),
        ("=vera;;;", "A (username)", "letters or digits"),
        (";;;5", "A (username)", "neither"),
        ("vera;Vera;Lee;;5", "E", "more cells"),
    ],
)
def test_an_error_names_its_row_its_column_and_its_cause(row, column, cause):
    [problem] = problems(f"Club\nusername;name;email;chips\nkit;;;1\n\n{row}\n")
    assert (problem.row, problem.column) == (5, column)
    assert cause in problem.message


def test_errors_are_told_in_russian_too():
    with translation.override("ru"):
        [problem] = problems("логин;фишки\nвера;много")
        assert str(problem).startswith("Строка 2, столбец B (фишки): «много». Это не число.")


def test_what_excel_has_spoilt_is_not_guessed_at():
    found = problems(workbook([["username", "chips"], [date(2030, 3, 1), 5], ["vera", "#N/A"]]))
    assert [(each.row, each.column) for each in found] == [(2, "A (username)"), (3, "B (chips)")]


def test_a_formula_counts_as_its_result():
    book = workbook([["username", "chips"], [707, "=2+3"]])
    assert people(repacked(book, b"<v />", b"<v>5.0000000000000009</v>")) == [("707", "", "", 5)]


@pytest.mark.parametrize("footer", ["Итого фишек;10", "Всего: 1 человек;", "Итого;"])
def test_a_total_is_not_a_member(footer):
    assert [each[0] for each in people(f"login;chips\nvera;10\n{footer}")] == ["vera"]


def test_what_is_left_out_is_pointed_out():
    found = read("login,phone\nvera,123\nvera,123")
    assert found.notes == [
        "These columns are left out: B (phone).",
        "There is no column of chips, so newcomers get the welcome chips.",
    ]
    assert found.lines[-1].remark == "Row 3 repeats row 2, and is left out."


UNREADABLE = {
    "empty": ("empty", b" \n"),
    "no headings": ("no_headings", "vera,Vera,,5"),
    "two of a column": ("same_heading", "login,chips,Фишки\nvera,1,2"),
    "open quote": ("open_quote", 'login,name\nvera,"Vera\nkit,Kit'),
    "two lists": ("several_lists", workbook(CLEAN, CLEAN)),
    "picture": ("unreadable", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
    "start of an xls": ("unreadable", b"\xd0\xcf\x11\xe0"),
    "half a workbook": ("unreadable", workbook(CLEAN)[:2000]),
    "far column": ("too_many_cells", repacked(workbook(CLEAN), b'r="D4"', b'r="XFD4"')),
}


@pytest.mark.parametrize("what", UNREADABLE)
def test_a_file_that_cannot_be_trusted_is_refused_with_its_cause(what):
    code, data = UNREADABLE[what]
    assert refusal(data) == code
