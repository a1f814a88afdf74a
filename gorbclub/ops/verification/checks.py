"""Every app's check of its own books."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

import banks.verification
import games.fairness.verification
import games.verification
import tournaments.ratings.verification
import tournaments.seasons.verification
import tournaments.verification
from banks.models import Transfer
from core.db.batches import Advance, unwatched
from games.models import Hand, Table
from gorbclub.models import Career
from gorbclub.web.profiles import careers
from tournaments.models import Season, Tournament
from tournaments.ratings.history import rated_tournaments


class Check(NamedTuple):
    doing: str
    problems: Callable[[Advance], Iterator[str]]
    rows: QuerySet[Any]
    """What it counts as it goes."""


def checks() -> list[Check]:
    closed = Season.objects.exclude(closed_at=None)
    return [
        Check("Adding up the ledger", banks.verification.problems, Transfer.objects.all()),
        Check("Replaying tables", games.verification.problems, Table.objects.all()),
        Check("Checking deals", games.fairness.verification.problems, Hand.objects.all()),
        Check("Checking tournaments", tournaments.verification.problems, Tournament.objects.all()),
        Check("Checking ratings", tournaments.ratings.verification.problems, rated_tournaments()),
        Check("Checking seasons", tournaments.seasons.verification.problems, closed),
        Check("Checking profiles", careers.problems, Career.objects.all()),
    ]


def problems() -> Iterator[str]:
    for check in checks():
        yield from check.problems(unwatched)
