"""Reads CSV, TSV and pasted rows."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

from gorbclub.lists import headings
from gorbclub.lists.sheets import Sheet, filled_rows
from realtime.refusals import Refusal

# A tab is first so that a single column, where all tie, keeps the commas in its names.
_SEPARATORS = "\t;,|"
_HEAD = 50_000


def read(text: str, encoding: str = "") -> Sheet:
    text = text.replace("\ufeff", "") + "\n"
    separator = max(_SEPARATORS, key=lambda each: _headings_found(text[:_HEAD], each))
    try:
        rows = filled_rows(_reader(text, separator, strict=True))
    except csv.Error:
        rows = filled_rows(_loosely_quoted(text, separator))
    return Sheet(rows, separator=separator, encoding=encoding)


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _headings_found(head: str, separator: str) -> int:
    """`csv.Sniffer` is misled by titles and decimal commas. The headings are not."""
    lines = [line for line in head.splitlines() if line.strip(_SEPARATORS + ' "')]
    rows = (next(_reader(line, separator)) for line in lines[: headings.SEARCHED_ROWS])
    return max(map(headings.count_known, rows), default=0)


def _loosely_quoted(text: str, separator: str) -> Iterator[list[str]]:
    """Forgives `"Anna" ,` but not a quote that would swallow the rows below it."""
    number = 1
    with suppress(csv.Error):
        for cells in _reader(text, separator):
            if any("\n" in cell for cell in cells):
                break
            yield cells
            number += 1
        else:
            return
    message = _("Row %(row)d has a quotation mark that is never closed, or far too long a cell.")
    raise Refusal("open_quote", message % {"row": number})
