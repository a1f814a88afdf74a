"""For programs that load the club and are not ours: Daphne's and Celery's."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError


@contextmanager
def without_traceback() -> Iterator[None]:
    """They would bury the remedy under a traceback, or log it and carry on."""
    try:
        yield
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"gorbclub: {error}")
