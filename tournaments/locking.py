"""Locks a tournament for a change, and then saves it and tells its open pages.

A service does its work inside `locked` or `running`, and ends with `save_and_publish`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from core.errors import Refusal
from core.sockets.messages import changed_push
from core.sockets.push import publish
from tournaments.models import Tournament

logger = logging.getLogger(__name__)


def topic(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


@contextmanager
def locked(tournament_id: int) -> Iterator[Tournament]:
    """Open a transaction and yield the locked tournament.

    Only a series may be locked before it. docs/developers/architecture.md has the order of locks.
    """
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


@contextmanager
def running(tournament_id: int) -> Iterator[Tournament]:
    """Like `locked`, but refuse unless the tournament is being played."""
    with locked(tournament_id) as tournament:
        check_running(tournament)
        yield tournament


def check_running(tournament: Tournament) -> None:
    if not tournament.is_running:
        raise Refusal("not_running", _("This tournament is not playing."))


def save_and_publish(tournament: Tournament) -> None:
    """Save the tournament with a new version, and push that to its pages after the commit."""
    tournament.version += 1
    tournament.save()
    publish(topic(tournament.pk), **changed_push(tournament.version))


def set_status(tournament: Tournament, status: Tournament.Status) -> None:
    """Set the status, and log it if the transaction commits. The caller saves the tournament."""
    tournament.status = status
    line = "Tournament %s, %r, is now %s"
    transaction.on_commit(partial(logger.info, line, tournament.pk, tournament.name, status.value))
