"""Verdicts on a file of hand records, one record to a line."""

import codecs
import io
import json
from collections.abc import Iterator

from games.rules.proof import Proof
from games.rules.record import Record, Verdict


def verdicts(file: io.BufferedReader) -> Iterator[Verdict]:
    """Yield a verdict on the play of each record."""
    for number, text in _lines(file):
        try:
            yield Record.from_json(_decoded(text)).verdict()
        except ValueError as error:
            yield {"status": "invalid", "message": f"line {number}: {error}"}


def deal_verdicts(file: io.BufferedReader) -> Iterator[Verdict]:
    """Yield a verdict on whether each record's deck follows from its proof."""
    for number, text in _lines(file):
        try:
            yield {"line": number, **_deal_verdict(_decoded(text))}
        except ValueError as error:
            yield {"line": number, "status": "invalid", "message": str(error)}


def _deal_verdict(data: object) -> Verdict:
    deck = Record.from_json(data).deal.deck
    assert isinstance(data, dict)
    if data.get("proof") is None:
        return {"status": "unproved", "message": "the record has no proof"}
    proof = Proof.from_json(data["proof"])
    if flaw := proof.flaw(deck):
        return {"status": "failed", "code": flaw.value, "message": flaw.message}
    return {
        "status": "verified",
        "commitment": proof.commitment,
        "deal": proof.deal,
        "contributions": len(proof.contributions),
    }


def _lines(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    # PowerShell's `>` writes UTF-16, and Notepad may put a mark before UTF-8.
    is_utf16 = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # Every key that counts is ASCII, so a stray byte either is ignored or spoils its own line.
    lines = io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8", errors="replace")
    for number, line in enumerate(lines, start=1):
        if text := line.lstrip("\ufeff").strip():
            yield number, text


def _decoded(line: str) -> object:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON ({error.msg}, column {error.colno}); each record takes exactly one line"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
