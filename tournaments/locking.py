"""Locking a tournament, and telling its open pages that it changed."""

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
    """After any series, and before all else. docs/developers/architecture.md has the order of locks."""
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


@contextmanager
def running(tournament_id: int) -> Iterator[Tournament]:
    with locked(tournament_id) as tournament:
        check_running(tournament)
        yield tournament


def check_running(tournament: Tournament) -> None:
    if not tournament.is_running:
        raise Refusal("not_running", _("This tournament is not playing."))


def save_and_publish(tournament: Tournament) -> None:
    tournament.version += 1
    tournament.save()
    publish(topic(tournament.pk), **changed_push(tournament.version))


def set_status(tournament: Tournament, status: Tournament.Status) -> None:
    """The caller saves it, and the host's log hears of it if that commits."""
    tournament.status = status
    line = "Tournament %s, %r, is now %s"
    transaction.on_commit(partial(logger.info, line, tournament.pk, tournament.name, status.value))
