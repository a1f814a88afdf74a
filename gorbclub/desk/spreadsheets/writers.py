"""Writes a list as CSV or xlsx, a piece at a time."""

import codecs
import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import chain, islice

from gorbclub.desk.spreadsheets.escaping import guard

Value = str | int | float | datetime | None

_ROWS_A_PIECE = 1000


class Format(StrEnum):
    CSV = "csv"
    """For programs, which trip over the byte-order mark that Excel needs."""
    EXCEL_CSV = "excel-csv"
    RUSSIAN_EXCEL_CSV = "excel-csv-ru"
    """Excel splits by the separator of its country. A `sep=` line makes it forget the encoding."""
    XLSX = "xlsx"


@dataclass(frozen=True)
class Spreadsheet:
    title: str
    headings: Sequence[str]
    rows: Iterable[Sequence[Value]]
    count_rows: Callable[[], int]
    """A workbook has to know its sheets before it reads any row."""


def chunks(listing: Spreadsheet, kind: Format) -> Iterator[bytes]:
    if kind is not Format.XLSX:
        return _csv(listing, kind)
    from gorbclub.desk.spreadsheets import writing_xlsx  # which imports this module

    return writing_xlsx.pieces(listing)


def _csv(listing: Spreadsheet, kind: Format) -> Iterator[bytes]:
    if kind is not Format.CSV:
        yield codecs.BOM_UTF8
    rows = chain([listing.headings], listing.rows)
    while batch := list(islice(rows, _ROWS_A_PIECE)):
        piece = io.StringIO()
        writer = csv.writer(
            piece,
            delimiter=";" if kind is Format.RUSSIAN_EXCEL_CSV else ",",
            lineterminator="\n" if kind is Format.CSV else "\r\n",
        )
        writer.writerows([_csv_cell(value, kind) for value in row] for row in batch)
        yield piece.getvalue().encode()


def _csv_cell(value: Value, kind: Format) -> Value:
    match value:
        case str():
            return guard(value, formulas=True, values=kind is not Format.CSV)
        case float() if kind is Format.RUSSIAN_EXCEL_CSV:
            return str(value).replace(".", ",")
    return value
