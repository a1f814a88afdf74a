"""Locking a tournament, and telling its open pages that it changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from realtime.consumer import changed
from realtime.push import publish
from tournaments.models import Tournament


def topic(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


@contextmanager
def locked(tournament_id: int) -> Iterator[Tournament]:
    """Locks are taken in one order: series, tournament, table, players, accounts, ratings."""
    with transaction.atomic():
        yield Tournament.objects.select_for_update().get(pk=tournament_id)


def save_and_announce(tournament: Tournament) -> None:
    tournament.version += 1
    tournament.save()
    publish(topic(tournament.pk), **changed(tournament.version))
