"""Writes a list as xlsx, a piece at a time."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import ceil
from pathlib import Path

from rustpy_xlsxwriter import Format, write_worksheets

from gorbclub.desk.spreadsheets import limits
from gorbclub.desk.spreadsheets.escaping import guard
from gorbclub.desk.spreadsheets.writers import Spreadsheet, Value

_ROWS_MEASURED = 1000
_BYTES_A_PIECE = 2**16
_CONTROL_CHARACTERS = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")


def pieces(listing: Spreadsheet) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "list.xlsx")
        _write(listing, path)
        with path.open("rb") as file:
            while piece := file.read(_BYTES_A_PIECE):
                yield piece


def _write(listing: Spreadsheet, path: Path) -> None:
    """The library takes one row at a time and keeps them on disk. Text is never a formula to it."""
    headings, rows = listing.headings, iter(listing.rows)
    assert len(set(headings)) == len(headings), "the library finds a column by its heading"
    # The headings come with the first row, so a list with none needs an empty one.
    first = list(islice(rows, _ROWS_MEASURED)) or [[None] * len(headings)]
    columns = dict(zip(headings, zip(*first, strict=True), strict=True))
    widths = {name: _width([name, *values]) for name, values in columns.items()}
    # Or Excel would take =… for a formula once the cell was edited.
    as_text = {
        name: Format().set_quote_prefix()
        for name, values in columns.items()
        if all(isinstance(value, str | None) for value in values)
    }
    records = (dict(zip(headings, map(_cell, row), strict=True)) for row in chain(first, rows))
    a_sheet = limits.EXCEL_ROWS - 1
    further = range(2, ceil(listing.count_rows() / a_sheet) + 1)
    titles = [listing.title, *(f"{listing.title} {number}" for number in further)]
    sheets = [islice(records, a_sheet) for _title in further]
    write_worksheets(
        list(zip(titles, [*sheets, records], strict=True)),
        path,
        freeze_panes={"general": {"row": 1}},
        datetime_format="yyyy-mm-dd h:mm:ss",
        header_format={title: Format().set_bold() for title in titles},
        column_widths=dict.fromkeys(titles, widths),
        column_formats=dict.fromkeys(titles, as_text),
    )


def _width(values: Sequence[Value]) -> float:
    return min(40, 3 + max(len(str(value)) for value in values))


def _cell(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    if not value.isprintable():
        value = _CONTROL_CHARACTERS.sub("", value)
    return guard(value, formulas=False, values=False) or None
