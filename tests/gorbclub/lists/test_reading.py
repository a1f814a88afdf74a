import io
import unicodedata
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.utils import translation

from gorbclub.lists import limits
from realtime.refusals import Refusal
from tests.support.lists import CLEAN, PEOPLE, people, read, tabbed, workbook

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


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return refused.value.code


def repacked(data, old, new):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file, "w", ZIP_DEFLATED) as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new, 1) if "sheet1" in name else part)
    return file.getvalue()


SAVED = {
    "clean": COMMAS,
    "russian excel": RUSSIAN.replace("\n", "\r\n").encode("cp1251"),
    "old mac": COMMAS.replace("\n", "\r").encode("mac-cyrillic"),
    "decomposed": unicodedata.normalize("NFD", COMMAS),
    "separator line": "sep=;\n" + RUSSIAN,
    "padded": COMMAS.replace(",", " , ").replace("Neil , ", "Neil,"),
    "lone title": "Members\n\n" + COMMAS,
    "xlsx": workbook(CLEAN),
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
        *((n, e) for n in ("Ян", "Юля", "маша", "Олег") for e in ("cp1251", "koi8-r", "cp866")),
        *((name, "cp1252") for name in ("José", "Zoë", "Jürgen Groß", "Émile")),
    ],
)
def test_one_short_name_is_enough_to_tell_the_encoding(name, encoding):
    assert people(f"username\n{name}".encode(encoding))[0][0] == name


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
        ("КIТ;;;", "A (username)", "Row 3 has this name"),
        ("vera;Vera;Lee;;5", "E", "more cells"),
    ],
)
def test_an_error_names_its_row_its_column_and_its_cause(row, column, cause):
    [problem] = read(f"Club\nusername;name;email;chips\nkit;;;1\n\n{row}\n").problems
    assert (problem.row, problem.column) == (5, column)
    assert cause in problem.message


def test_errors_are_told_in_russian_too():
    with translation.override("ru"):
        [problem] = read("логин;фишки\nвера;много").problems
        assert str(problem).startswith("Строка 2, столбец B (фишки): «много». Это не число.")


def test_what_excel_has_spoilt_is_not_guessed_at():
    found = read(workbook([["username", "chips"], [date(2030, 3, 1), 5], ["vera", "=2+3"]]))
    assert [(each.row, each.column) for each in found.problems] == [
        (2, "A (username)"),
        (3, "B (chips)"),
    ]


def test_a_formula_counts_as_its_result_and_a_number_as_it_is_shown():
    def zeros(sheet):
        sheet["A2"].number_format = "000"

    book = workbook([["username", "chips"], [7, "=2+3"]], touch=zeros)
    assert people(repacked(book, b"<v />", b"<v>5.0000000000000009</v>")) == [("007", "", "", 5)]


@pytest.mark.parametrize("footer", ["Итого фишек;10", "Всего: 1 человек;", "Итого;"])
def test_a_total_is_not_a_member(footer):
    assert [each[0] for each in people(f"login;chips\nvera;10\n{footer}")] == ["vera"]


def test_the_limit_on_cells_is_for_all_of_a_workbooks_sheets(monkeypatch):
    def more_sheets(sheet):
        for _ in range(3):
            sheet.parent.create_sheet()["T1"].number_format = "0"

    monkeypatch.setattr(limits, "MAX_CELLS", 50)
    with pytest.raises(Refusal):
        read(workbook([["username"], ["vera"]], touch=more_sheets))


def test_what_is_left_out_is_pointed_out():
    assert read("login,phone\nvera,123\nvera,456").notes == [
        "These columns are left out: B (phone).",
        "There is no column of chips, so newcomers get the welcome chips.",
        "Row 3 repeats row 2, and is left out.",
    ]


UNREADABLE = {
    "empty": ("empty", b" \n"),
    "no headings": ("no_headings", "vera,Vera,,5"),
    "two of a column": ("same_heading", "login,chips,Фишки\nvera,1,2"),
    "open quote": ("open_quote", 'login,name\nvera,"Vera\nkit,Kit'),
    "two encodings": ("mixed_encodings", "login\nВера\n".encode() + "Пётр".encode("cp1251")),
    "two lists": ("several_lists", workbook(CLEAN, CLEAN)),
    "picture": ("unreadable", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
    "xls": ("unreadable", b"\xd0\xcf\x11\xe0"),
    "half a workbook": ("unreadable", workbook(CLEAN)[:2000]),
    "entities": (
        "unreadable",
        repacked(workbook(CLEAN), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    ),
    "far column": ("too_many_cells", repacked(workbook(CLEAN), b'r="D4"', b'r="XFD4"')),
}


@pytest.mark.parametrize("what", UNREADABLE)
def test_a_file_that_cannot_be_trusted_is_refused_with_its_cause(what):
    code, data = UNREADABLE[what]
    assert refusal(data) == code


def test_what_is_past_a_limit_is_refused_without_being_parsed(monkeypatch):
    monkeypatch.delattr("openpyxl.load_workbook")
    book, end = workbook(CLEAN), b"</sheetData>"
    rows = b"<row><c><v>1</v></c></row>" * limits.MAX_FILLED_ROWS
    assert refusal(b"a" * (limits.MAX_BYTES + 1)) == "too_large"
    assert refusal(repacked(book, end, b" " * limits.MAX_UNPACKED_BYTES + end)) == "too_large"
    assert refusal(repacked(book, end, rows + end)) == "too_many_rows"
    assert refusal("login\n" + "vera\n" * (limits.MAX_MEMBERS + 1)) == "too_many_rows"


def test_a_row_far_beyond_the_end_of_any_sheet_is_not_counted_up_to(monkeypatch):
    monkeypatch.setattr(limits, "EXCEL_ROWS", 1000)
    far = repacked(workbook(CLEAN), b'<row r="4"', b'<row r="4000000000"')
    assert refusal(far) == "too_many_cells"
