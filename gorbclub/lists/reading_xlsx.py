"""Reads xlsx."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _

from gorbclub.lists import headings, limits
from gorbclub.lists.decoding import not_a_list
from gorbclub.lists.sheets import Cell, Sheet, Spoilt, filled_rows
from realtime.refusals import Refusal

_SHEET_TAG = re.compile(rb"<(?:\w+:)?sheet\s")
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[\s>]")

# About styles and extensions that it would drop on saving, which a reader never does.
warnings.filterwarnings("ignore", module="openpyxl")


def read(data: bytes) -> Sheet:
    """The one visible sheet that has a list of members."""
    try:
        sheets = list(_sheets(data, has_formulas=_look_over(data)))
    except Refusal:
        raise
    except Exception as error:  # openpyxl meets a damaged file with errors of every kind
        raise not_a_list() from error
    lists = [sheet for sheet in sheets if headings.row_of(sheet)]
    if len(lists) > 1:
        message = _("Several sheets have a list: %(sheets)s. Keep one, or paste its rows.")
        titles = ", ".join(sheet.title for sheet in lists)
        raise Refusal("several_lists", message % {"sheets": titles})
    return (lists or [sheet for sheet in sheets if sheet.rows] or [Sheet([])])[0]


def _look_over(data: bytes) -> bool:
    """Refuse what is too large without parsing it, and say whether there may be formulas."""
    with ZipFile(io.BytesIO(data)) as archive:
        # `zipfile` unpacks no more than an entry declares, so these sizes cannot lie.
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large_unpacked()
        parts = [archive.read(part) for part in archive.infolist() if ".xml" in part.filename]
    for xml in parts:
        filled = sum(b"</v>" in row or b"</is>" in row for row in xml.split(b"</row>"))
        if filled > limits.MAX_FILLED_ROWS:
            raise limits.too_long()
        if len(_SHEET_TAG.findall(xml)) > limits.MAX_SHEETS or xml.count(b"<c ") > limits.MAX_CELLS:
            raise limits.too_sprawling()
    return any(map(_FORMULA_TAG.search, parts))


def _sheets(data: bytes, has_formulas: bool) -> Iterator[Sheet]:
    with closing(_open(data, values=True)) as book:
        # openpyxl gives a cell's formula or its last result, never both.
        formulas = _open(data, values=False) if has_formulas else None
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        cells_left = limits.MAX_CELLS

        def counted(line: Sequence[Cell]) -> Sequence[Cell]:
            """The limit is for all the sheets together."""
            nonlocal cells_left
            if (cells_left := cells_left - len(line)) < 0:
                raise limits.too_sprawling()
            return line

        for sheet in visible:
            lines = _lines(sheet, formulas[sheet.title] if formulas else None)
            yield Sheet(filled_rows(map(counted, lines)), title=sheet.title)


def _open(data: bytes, values: bool) -> Any:
    from openpyxl import load_workbook  # slow to import

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # what a sheet says of its own size is often far out
    return book


def _lines(sheet: Any, formulas: Any) -> Iterator[Sequence[Cell]]:
    sources = formulas.iter_rows() if formulas else None
    for cells in sheet.iter_rows():
        line = [_value(cell) for cell in cells]
        for at, source in enumerate(next(sources) if sources else ()):
            if source.data_type == "f" and line[at] == "" and cells[at].data_type != "str":
                line[at] = Spoilt.UNCALCULATED
        yield line


def _value(cell: Any) -> Cell:
    match value := cell.value:
        case None:
            return ""
        case str():
            return value.replace("_x000D_", " ")  # how Excel stores a carriage return
        case bool():
            return str(value).upper()
        case int() if re.fullmatch("00+", cell.number_format):  # shown as 007
            return str(value).zfill(len(cell.number_format))
        case int() | float():
            return Decimal(f"{value:.15g}")  # the digits that Excel itself keeps
    return Spoilt.DATE
