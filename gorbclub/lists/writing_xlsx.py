"""Writes a list as xlsx, a piece at a time."""

import tempfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from gorbclub.lists import limits
from gorbclub.lists.escaping import guard
from gorbclub.lists.writing import Listing

_ROWS_MEASURED = 1000
_BYTES_A_PIECE = 2**16


def pieces(listing: Listing) -> Iterator[bytes]:
    book = Workbook(write_only=True)  # which keeps its rows on disk
    rows = iter(listing.rows)
    first = list(islice(rows, _ROWS_MEASURED))
    columns = zip(listing.headings, *first, strict=True)
    widths = [min(40, 3 + max(len(str(value)) for value in column)) for column in columns]
    sheet = _new_sheet(book, listing, widths)
    for count, row in enumerate(chain(first, rows)):
        if count and not count % (limits.EXCEL_ROWS - 1):
            sheet = _new_sheet(book, listing, widths)
        sheet.append([_text(sheet, value) if isinstance(value, str) else value for value in row])
    with tempfile.TemporaryFile() as file:
        book.save(file)
        file.seek(0)
        while piece := file.read(_BYTES_A_PIECE):
            yield piece


def _new_sheet(book: Workbook, listing: Listing, widths: list[int]) -> Any:
    number = len(book.worksheets) + 1
    sheet = book.create_sheet(listing.title if number == 1 else f"{listing.title} {number}")
    sheet.freeze_panes = "A2"
    for column, width in enumerate(widths, start=1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    cells = [WriteOnlyCell(sheet, heading) for heading in listing.headings]
    for cell in cells:
        cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(cells)
    return sheet


def _text(sheet: Any, text: str) -> Any:
    text = guard(ILLEGAL_CHARACTERS_RE.sub("", text), formulas=False, values=False)
    if not text or text[0].isalpha():
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # openpyxl itself takes =… for a formula
    cell.quotePrefix = True  # and so would Excel, once the cell was edited
    return cell
