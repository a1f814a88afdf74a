"""The `LOGGING` setting: one handler, on standard error, behind `redaction.RedactionFilter`."""

import logging
import sys
import threading
import time
import traceback
from typing import Any

from django.core.exceptions import RequestAborted

from core import metrics

logger = logging.getLogger(__name__)

LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
PACKAGES = ("accounts", "banks", "chat", "coach", "core", "games", "gorbclub", "tournaments")
LINE_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(redacted)s%(left_out)s"
MAX_REPEATS = 3
REPEAT_WINDOW_SECONDS = 60.0


def config(level: str) -> dict[str, Any]:
    logging.raiseExceptions = False  # or a failed write would print its record unredacted
    # Below WARNING, libraries quote SQL parameters, frames and messages: seeds, cards and tokens.
    library_level = max(level, "WARNING", key=LEVELS.index)
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"format": LINE_FORMAT}},
        "filters": {
            "repeats": {"()": RepeatFilter},
            "redaction": {"()": "gorbclub.ops.redaction.RedactionFilter"},
        },
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "level": level,
                "formatter": "line",
                "filters": ["repeats", "redaction"],
            }
        },
        "root": {"handlers": ["stderr"], "level": library_level},
        "loggers": {
            **{package: {"level": level} for package in PACKAGES},
            "asyncio": {"filters": [_skip_disconnects]},
            "django": {"handlers": [], "level": library_level},
            "django.request": {"level": "ERROR", "filters": [_skip_health_checks]},  # no 404s
            # Scanners call every public address by other names all day, and send it garbage.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
            "uvicorn.error": {"level": "ERROR", "filters": [_skip_invalid_text]},
        },
    }


def log_uncaught_errors() -> None:
    """Send uncaught errors through the log, since Python would print them unredacted."""

    def in_thread(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_type is not SystemExit:
            logger.critical("A thread has failed", exc_info=failure.exc_value)

    threading.excepthook = in_thread
    sys.excepthook = lambda _kind, raised, _trace: logger.critical("Stopping", exc_info=raised)


class RepeatFilter(logging.Filter):
    """Counts warnings and errors for the metrics, but passes only a few of a kind each minute.

    In an outage the same line fails many times a second, and could fill the disk.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._windows: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        record.left_out = ""  # apart from the message, which may be an error yet to be redacted
        if record.levelno < logging.WARNING:
            return True
        metrics.LOG_MESSAGES.labels(record.levelname.lower()).inc()
        # One line logs every page's failure, so errors are told apart by where they were raised.
        error, _, trace = record.exc_info or (None, None, None)
        raised_at = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:]
        kind, now = (record.pathname, record.lineno, error, *raised_at), time.monotonic()
        with self._lock:
            began, count = self._windows.get(kind, (now, 0))
            if now - began >= REPEAT_WINDOW_SECONDS:
                if count > MAX_REPEATS:
                    record.left_out = f" [{count - MAX_REPEATS} more like this were left out]"
                began, count = now, 0
            self._windows[kind] = began, count + 1
        return count < MAX_REPEATS


def _skip_disconnects(record: logging.LogRecord) -> bool:
    """Django leaves this error unread when a client goes just as its request is cancelled."""
    return not (record.exc_info and isinstance(record.exc_info[1], RequestAborted))


def _skip_health_checks(record: logging.LogRecord) -> bool:
    """Whatever is down logs that itself, so a monitor's every poll need not be an error."""
    path = getattr(getattr(record, "request", None), "path", "")
    return bool(record.exc_info) or path not in ("/healthz", "/healthz/")


def _skip_invalid_text(record: logging.LogRecord) -> bool:
    """uvicorn calls it an error when a client sends a socket text that is not UTF-8."""
    return not str(record.msg).startswith("Invalid UTF-8")
