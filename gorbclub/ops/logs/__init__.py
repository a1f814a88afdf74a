"""What the club writes to standard error, and what it must never write there."""

import logging
from typing import Any

from django.core.exceptions import RequestAborted

LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
PACKAGES = ("accounts", "banks", "chat", "coach", "core", "games", "gorbclub", "tournaments")


def config(level: str) -> dict[str, Any]:
    # Below WARNING, libraries quote SQL parameters, frames and messages: seeds, cards and tokens.
    for_libraries = max(level, "WARNING", key=LEVELS.index)
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {
            "no_hang_ups": {"()": lambda: _is_no_hang_up},
            "no_bad_text": {"()": lambda: _is_no_bad_text},
        },
        "handlers": {"stderr": {"()": "gorbclub.ops.logs.lines.Handler", "level": level}},
        "root": {"handlers": ["stderr"], "level": for_libraries},
        "loggers": {
            **{package: {"level": level} for package in PACKAGES},
            "asyncio": {"filters": ["no_hang_ups"]},
            "django": {"handlers": [], "level": for_libraries},
            "django.request": {"level": "ERROR"},  # a 404 is nothing to warn a host of
            # Scanners call every public address by other names all day, and are answered 400.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
            "uvicorn.error": {"level": "ERROR", "filters": ["no_bad_text"]},  # and send it garbage
        },
    }


def _is_no_hang_up(record: logging.LogRecord) -> bool:
    """Django leaves this error unread when a client goes just as its request is cancelled."""
    return not (record.exc_info and isinstance(record.exc_info[1], RequestAborted))


def _is_no_bad_text(record: logging.LogRecord) -> bool:
    """uvicorn calls it an error when a client sends a socket what is not UTF-8."""
    return not str(record.msg).startswith("Invalid UTF-8")
