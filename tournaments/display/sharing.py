"""What is the same for all who look at a tournament is worked out once in each process."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from django.db import connection
from django.db.models import QuerySet

from realtime import prepared
from tournaments import snapshot
from tournaments.models import Entry, Ruling, Tournament

T = TypeVar("T")

MOST_KEPT = 8
"""Tournaments."""
REST_PER_WORK = 4
"""As a large round ends there are several versions a second, and moves need the time."""


class Sums:
    """A snapshot, and what follows from it in any language. Readers must change none of it."""

    def __init__(self, tournament: Tournament) -> None:
        self.taken = snapshot.take(tournament)
        self._found: dict[object, Any] = {}
        self._lock = threading.RLock()

    def once(self, key: object, work_out: Callable[[], T]) -> T:
        if key not in self._found:
            with self._lock:
                if key not in self._found:
                    self._found[key] = work_out()
        return cast(T, self._found[key])


class Reading(NamedTuple):
    tournament: Tournament
    sums: Sums


class _Shelf:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.reading: Reading | None = None
        self.basis: object = None
        self.checked_at = self.rests_until = 0.0

    def check(self, tournament_id: int) -> Reading:
        time.sleep(max(0, self.rests_until - time.monotonic()))
        began, [stored] = time.monotonic(), _stored(tournament_id)
        # A round is stored before the version that tells of its tables.
        basis = stored.lot_seed, stored.version, stored.round_number, _unversioned(stored.pk)
        if self.reading and basis == self.basis:
            sums = self.reading.sums
        else:
            spent = time.thread_time()
            sums = Sums(stored)
            self.rests_until = time.monotonic() + REST_PER_WORK * (time.thread_time() - spent)
        self.reading, self.basis, self.checked_at = Reading(stored, sums), basis, began
        return self.reading


def read(tournament: Tournament) -> Reading:
    """The tournament as it was at some moment since this call, and so perhaps newer than given."""
    if connection.in_atomic_block:  # it may be rolled back, and must not wait with a lock held
        return Reading(tournament, Sums(tournament))
    asked_at, shelf = time.monotonic(), _shelf(tournament.pk)
    with _waiting_for(shelf.lock):
        # All who queued before a check began are served by it, however fast results come in.
        if shelf.reading and shelf.checked_at > asked_at:
            return shelf.reading
        return shelf.check(tournament.pk)


@lru_cache(MOST_KEPT)
def _shelf(_tournament_id: int) -> _Shelf:
    return _Shelf()


@contextmanager
def _waiting_for(lock: threading.Lock) -> Iterator[None]:
    if lock.locked() and connection.vendor == "postgresql":
        connection.close()  # back to the pool, which those waiting here could otherwise drain
    with lock:
        yield


@prepared.Query
def _stored(tournament_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id)


def _unversioned(tournament_id: int) -> list[list[Any]]:
    """What a snapshot holds that can change with no new version of the tournament."""
    return [read(tournament_id) for read in (_people, _reasons, snapshot.pairs_kept_apart)]


@prepared.Query
def _reasons(tournament_id: int) -> QuerySet[Ruling, tuple[str]]:
    """A closed account's name is erased from them."""
    return Ruling.objects.filter(tournament=tournament_id).order_by("pk").values_list("reason")


@prepared.Query
def _people(tournament_id: int) -> QuerySet[Entry, Any]:
    facts = "player__name", "player__kind", "player__member__is_active", "player__rating__mu"
    return Entry.objects.filter(tournament=tournament_id).order_by("player").values_list(*facts)
