"""One record, one line. Only a traceback takes more, and those are indented."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from copy import copy
from typing import Any

from core import metrics
from gorbclub.ops.logs import redaction
from gorbclub.ops.logs.repeats import FewRepeats

logger = logging.getLogger(__name__)

LONGEST = 2000


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"
        raised = record.exc_info[1] if record.exc_info else None
        return "\n  ".join([line, *(_traceback(raised) if raised else ())])


class Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(Formatter())
        self.addFilter(_counted)  # first, so that repeats count too
        self.addFilter(FewRepeats())

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """The stock method prints the record's arguments as they are."""
        try:
            self.stream.write(f"A line from {record.pathname}:{record.lineno} was lost\n")
        except (OSError, ValueError):  # the log's own disk is full, or it is closed
            return


def take_uncaught_errors() -> None:
    """Python would print them itself, with whatever they quote."""

    def in_thread(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_type is not SystemExit:
            logger.critical("A thread has failed", exc_info=failure.exc_value)

    threading.excepthook = in_thread
    sys.excepthook = lambda _kind, raised, _trace: logger.critical("Stopping", exc_info=raised)


def _counted(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.WARNING:
        metrics.LOG_MESSAGES.labels(record.levelname.lower()).inc()
    return True


def _message(record: logging.LogRecord) -> str:
    record = copy(record)
    if isinstance(record.args, tuple):
        record.args = tuple(_described(each) for each in record.args)
    record.msg = _described(record.msg)
    text = record.getMessage()
    if record.exc_info and (raised := record.exc_info[1]):  # as Celery and asyncio quote it
        text = text.replace(repr(raised), redaction.error(raised))
    if asked := getattr(getattr(record, "request", None), "path", None):
        for spelling in (asked, asked.encode("unicode_escape").decode()):
            text = text.replace(spelling, redaction.path(asked))
    task = getattr(record, "data", None)  # Celery names a failed task, but not what it was about
    if isinstance(task, dict) and (
        ids := re.fullmatch(r"[(\[](\d+),?[)\]]", str(task.get("args")))
    ):
        text += f" (for number {ids[1]})"
    return _as_one_line(text)


def _described(value: Any) -> Any:
    return redaction.error(value) if isinstance(value, BaseException) else value


def _traceback(raised: BaseException) -> Iterator[str]:
    """The error, then each that led to it. Source lines are ours; values are left out."""
    chain: list[BaseException] = []
    link: BaseException | None = raised
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    for each in reversed(chain):
        yield "Traceback (most recent call last):"
        yield from "".join(traceback.format_tb(each.__traceback__)).splitlines()
        yield _as_one_line(redaction.error(each))


def _as_one_line(text: str) -> str:
    text = redaction.redacted(text[: LONGEST * 2])[:LONGEST]
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
