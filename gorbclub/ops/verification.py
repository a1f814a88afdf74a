"""`gorbclub verify`: runs every app's check of its own records."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

import banks.verification
import games.fairness.verification
import games.verification
import tournaments.ratings.verification
import tournaments.seasons.verification
import tournaments.verification
from accounts.models import Player
from banks.models import Account, Transfer
from core.db.batches import ProgressCallback, no_progress
from games.models import Hand, Table
from gorbclub.models import Career
from gorbclub.web.profiles import careers
from gorbclub.web.statements import owners
from tournaments.models import Entry, Season, Tournament
from tournaments.ratings.history import rated_tournaments


class Check(NamedTuple):
    label: str
    problems: Callable[[ProgressCallback], Iterator[str]]
    rows: QuerySet[Any]
    """The rows that it goes through, for the progress bar."""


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
        yield from check.problems(no_progress)


_MENTION = re.compile(r"\b(account|entry|player|season|table|tournament) (\d+)\b")


def with_names(problem: str) -> str:
    """Add names to the ids in a problem, as in "account 51 (the wallet of Anna) holds 1007".

    This is for the terminal, and not for the log, which names no member.
    """
    return _MENTION.sub(_with_name, problem)


def _with_name(mention: re.Match[str]) -> str:
    kind, pk = mention[1], int(mention[2])
    name: object
    if kind == "account":
        name = _account(pk)
    elif kind == "entry":
        entry = Entry.objects.filter(pk=pk).values_list("player__name", "tournament__name").first()
        name = entry and " in ".join(entry)
    elif kind == "table":
        table = Table.objects.filter(pk=pk).first()
        name = table and table.get_absolute_url()
    else:
        rows = {
            "player": Player.objects,
            "season": Season.objects,
            "tournament": Tournament.objects,
        }
        name = rows[kind].filter(pk=pk).first()
    return f"{mention[0]} ({name})" if name else mention[0]


def _account(pk: int) -> str | None:
    if not (account := Account.objects.filter(pk=pk).first()):
        return None
    if account.kind == Account.Kind.MINT:
        match list(Table.objects.filter(mint=account)[:2]):
            case [table]:
                return f"the mint at {table.get_absolute_url()}"
        return f"the mint of {account.currency} chips"
    owner, place = owners.owner_of(account), owners.place_of(account)
    words = f"the {account.kind}"
    if not isinstance(owner, Table):
        words += f" of {owner or 'a forgotten guest'}"
    return f"{words} at {place.get_absolute_url()}" if isinstance(place, Table) else words
