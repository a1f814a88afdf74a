"""Verdicts on a file of hand records, one record to a line."""

import codecs
import io
import json
from collections.abc import Iterator

from games.rules.record import Record, Verdict


def verdicts(file: io.BufferedReader) -> Iterator[Verdict]:
    # PowerShell's `>` writes UTF-16, and Notepad may put a mark before UTF-8.
    is_utf16 = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # Every key that counts is ASCII, so a stray byte either is ignored or spoils its own line.
    lines = io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8", errors="replace")
    for number, line in enumerate(lines, start=1):
        if text := line.lstrip("\ufeff").strip():
            try:
                yield Record.from_json(_decoded(text)).verdict()
            except ValueError as error:
                yield {"status": "invalid", "message": f"line {number}: {error}"}


def _decoded(line: str) -> object:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON ({error.msg}, column {error.colno}); each record takes exactly one line"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
