"""A list as rows of cells, whatever kind of file it came in."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from gorbclub.lists import limits


class Spoilt(Enum):
    """A workbook's cell that no longer says what was typed into it."""

    DATE = auto()
    UNCALCULATED = auto()


Cell = str | Decimal | Spoilt


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it, so counting the empty rows above."""
    cells: Sequence[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Only those with something in them."""
    title: str = ""
    separator: str = ""
    encoding: str = ""
    """Named only if it had to be guessed."""


_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))


def tidy(text: str) -> str:
    """Without the spaces and invisible marks that come along with copying."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def filled_rows(lines: Iterable[Sequence[Cell]]) -> list[Row]:
    rows: list[Row] = []
    cell_count = 0
    for number, line in enumerate(lines, start=1):
        cell_count += len(line)
        if number > limits.EXCEL_ROWS or cell_count > limits.MAX_CELLS:
            raise limits.too_sprawling()
        if line.count("") == len(line):
            continue
        if any(cell != "" for cell in line[limits.MAX_COLUMNS :]):
            raise limits.too_sprawling()
        cells = [tidy(c) if isinstance(c, str) else c for c in line[: limits.MAX_COLUMNS]]
        if cells.count("") < len(cells):
            rows.append(Row(number, cells))
        if len(rows) > limits.MAX_FILLED_ROWS:
            raise limits.too_long()
    return rows
