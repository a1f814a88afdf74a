"""A list as rows of cells, whatever kind of file it came in."""

import datetime
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from gorbclub.desk.spreadsheets import limits

Cell = str | Decimal | datetime.date | datetime.time | datetime.timedelta
"""Only a workbook has any but text. Its errors are text, such as #N/A."""

HeadingCounter = Callable[[Sequence[Cell]], int]
"""How many headings the caller knows in a row."""


class UnreadableError(Exception):
    """`files` has the sentence for each code."""

    def __init__(self, code: str, row: int = 0) -> None:
        super().__init__(code, row)
        self.code, self.row = code, row


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it, so counting the empty rows above."""
    cells: Sequence[Cell]
    merged: Sequence[range] = ()
    """The columns of each merged cell that begins in this row."""

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Only those with something in them."""
    title: str = ""
    separator: str = ""
    encoding: str = ""
    """Named only if it is one of those that can only be guessed."""
    is_encoding_in_doubt: bool = False


_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))


def tidy(text: str) -> str:
    """Without the spaces and invisible marks that come along with copying."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def as_text(cell: Cell) -> str:
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell)


def column_letter(column: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def filled_rows(
    lines: Iterable[Sequence[Cell]], merged: Mapping[int, Sequence[range]] | None = None
) -> list[Row]:
    """`merged` is by the number of the row."""
    rows: list[Row] = []
    cell_count = 0
    for number, line in enumerate(lines, start=1):
        cell_count += len(line)
        if cell_count > limits.MAX_CELLS or any(c != "" for c in line[limits.MAX_COLUMNS :]):
            raise UnreadableError("too_many_cells")
        cells = [tidy(c) if isinstance(c, str) else c for c in line[: limits.MAX_COLUMNS]]
        if cells.count("") < len(cells):
            rows.append(Row(number, cells, merged.get(number, ()) if merged else ()))
        if len(rows) > limits.MAX_FILLED_ROWS:
            raise UnreadableError("too_many_rows")
    return rows
