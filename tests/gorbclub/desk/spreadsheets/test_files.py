"""A file is read in a process of its own, within limits."""

import psutil
import pytest

from gorbclub.desk.spreadsheets import limits
from tests.support.lists import CLEAN, PEOPLE, people, refusal, repacked, workbook

END = b"</sheetData>"


def with_cell(column, row):
    cell = f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>'
    return repacked(workbook(CLEAN), END, cell.encode() + END)


def test_a_small_workbook_with_megabytes_of_styles_is_read_or_refused():
    def styled(style):
        styles = style * (19 * limits.MEGABYTE // len(style)) + b"</cellXfs>"
        return repacked(workbook(CLEAN), b"</cellXfs>", styles, "xl/styles.xml")

    assert people(styled(b'<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>')) == PEOPLE
    assert refusal(styled(b"<xf/>")) == "too_heavy"


def test_what_is_past_a_limit_is_refused():
    book = workbook(CLEAN)
    rows = b"<row><c><v>1</v></c></row>" * limits.MAX_FILLED_ROWS
    assert refusal(b"a" * (limits.MAX_BYTES + 1)) == "too_large"
    bomb = repacked(book, END, b" " * limits.MAX_UNPACKED_BYTES + END)
    assert refusal(bomb) == "too_large_unpacked"
    assert refusal(repacked(book, END, rows + END)) == "too_many_rows"
    assert refusal("login\n" + "vera\n" * (limits.MAX_MEMBERS + 1)) == "too_many_rows"
    assert refusal(workbook(*[[["login"]]] * (limits.MAX_SHEETS + 1))) == "too_many_cells"


@pytest.mark.parametrize(("column", "row"), [("XFD", 1048576), ("J", 1048576), ("XFD", 5000)])
def test_one_cell_far_from_the_rest_is_refused(column, row):
    assert refusal(with_cell(column, row)) in ("too_many_cells", "too_heavy")


def test_the_limit_on_cells_is_for_all_of_a_workbooks_sheets():
    def far_cell(sheet):
        sheet["T100000"] = "x"

    assert refusal(workbook(CLEAN, [], [], touch=far_cell)) == "too_many_cells"


def test_one_long_text_in_many_cells_counts_each_time():
    assert refusal(workbook([["login"], *[["x" * 30_000]] * 700])) == "too_many_cells"


@pytest.mark.parametrize(("cap", "value"), [("READ_TIMEOUT", 0), ("MAX_MEMORY", limits.MEGABYTE)])
def test_a_reader_that_passes_a_cap_is_ended(monkeypatch, cap, value):
    before = set(psutil.Process().children())
    monkeypatch.setattr(limits, cap, value)
    assert refusal(workbook(CLEAN)) == "too_heavy"
    assert set(psutil.Process().children()) <= before


def test_a_hidden_sheet_is_not_read():
    book = workbook([["login"], ["old"]], CLEAN)
    assert refusal(book) == "several_lists"
    hidden = repacked(book, b'state="visible"', b'state="hidden"', "xl/workbook.xml")
    assert people(hidden) == PEOPLE
