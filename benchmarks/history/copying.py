"""Repeats an evening's rows with other ids, dates and players, in SQLite's own bulk statements."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import DateTimeField, Max, Model, Q

from accounts.models import AuditEntry, Member, Notice, Player
from banks import ledger
from banks.models import Account, Posting, Transfer
from chat.models import Line, Room
from coach.models import Review
from games.models import Hand, Seat, Table
from tournaments.models import Entry, Match, Placing, Round, Tournament

COPIED: tuple[type[Model], ...] = (
    *(Account, Posting, Transfer, Table, Seat, Hand, Review, Room, Line),
    *(Tournament, Entry, Round, Match, Placing, Notice, AuditEntry),
)

_IDS_IN_TEXT = {
    "key": re.compile(r"\b(table|seat|tournament|entry):(\d+)"),
    "log": re.compile(r'"(player)", ?(\d+)'),
    "seat_ids": re.compile(r"()(\d+)"),
}
_NAMED = {"table": Table, "tournament": Tournament, "entry": Entry}
"""By the word before an id. Any other stands before a seat's."""


class Evening:
    """The rows that were added while it was `recording`."""

    def __init__(self, cast: Sequence[Member]) -> None:
        self._cast = cast
        self._copy = 0

    @contextmanager
    def recording(self) -> Iterator[None]:
        self._before = _last_ids()
        shared = Account.objects.filter(Q(pk=ledger.mint()) | Q(kind=Account.Kind.WALLET))
        self._balances = dict(shared.values_list("pk", "balance"))
        opening = self._balances.copy()
        yield
        self._after = _last_ids()
        self._balances = dict(shared.values_list("pk", "balance"))
        self._mints = list(shared.filter(kind=Account.Kind.MINT).values_list("pk", flat=True))
        self._opening = opening
        self._gains = {pk: self._balances[pk] - balance for pk, balance in opening.items()}

    @contextmanager
    def repeating(self) -> Iterator[None]:
        connection.connection.create_function("renumbered", 2, self._renumbered)
        with connection.cursor() as cursor:
            cursor.execute("CREATE TEMP TABLE stand_in (kind, old, new, richer, UNIQUE(kind, old))")
            yield
            cursor.execute("DROP TABLE stand_in")
            balances = [(balance, pk) for pk, balance in self._balances.items()]
            cursor.executemany("UPDATE banks_account SET balance = %s WHERE id = %s", balances)

    def repeat(self, cast: Sequence[Member], days_later: int) -> None:
        """`cast` take the first evening's parts, in its order."""
        self._copy += 1
        self._shifts = {m: self._copy * (self._after[m] - self._before[m]) for m in COPIED}
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM stand_in")
            cursor.executemany("INSERT INTO stand_in VALUES (%s, %s, %s, %s)", self._recast(cast))
        for model in COPIED:
            fields = model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(self._value(field, days_later) for field in fields)
            table = model._meta.db_table
            connection.connection.execute(
                f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} AS first"
                f" WHERE id > {self._before[model]} AND id <= {self._after[model]}"
            )

    def _recast(self, cast: Sequence[Member]) -> list[tuple[str, int, int, int]]:
        """Who stands in for whom, and how much more each account starts the evening with."""
        rows, accounts = [], [(mint, mint) for mint in self._mints]
        for old, new in zip(self._cast, cast, strict=True):
            rows += [("member", old.pk, new.pk, 0), ("player", old.player_id, new.player_id, 0)]
            accounts.append((old.player.wallet_id, new.player.wallet_id))
        for was, now in accounts:
            rows.append(("account", was, now, self._balances[now] - self._opening[was]))
            self._balances[now] += self._gains[was]
        return rows

    def _value(self, field: Any, days_later: int) -> str:
        column = f'first."{field.column}"'
        target = field.model if field.primary_key else field.related_model
        if special := self._special(field, column):
            return special
        if isinstance(field, DateTimeField):
            return f"date(substr({column}, 1, 10), '+{days_later} days') || substr({column}, 11)"
        if target in (Member, Player):
            return _of_stand_in("new", target._meta.model_name, column, column)
        if target is Account:
            return _of_stand_in("new", "account", column, f"{column} + {self._shifts[Account]}")
        return f"{column} + {self._shifts[target]}" if target in COPIED else column

    def _special(self, field: Any, column: str) -> str | None:
        match field.model.__name__, field.name:
            case ("Posting" | "Notice", "key") | ("Hand", "log" | "seat_ids"):
                return f"renumbered('{field.name}', {column})"
            case "Transfer", "source_balance" | "destination_balance":
                account = f"first.{field.name.replace('balance', 'id')}"
                return f"{column} + {_of_stand_in('richer', 'account', account, '0')}"
            case "Table", "code":
                return f"substr({column}, 1, 6) || '{self._copy:04}'"
            case "Room", "subject":
                return f"{column} + {self._shifts[Table]}"
        return None

    def _renumbered(self, kind: str, text: str) -> str:
        pattern, ids = _taken_apart(kind, text)
        renumbered = pattern % tuple([pk + self._shifts[model] for model, pk in ids])
        return renumbered.replace("evening0", f"evening{self._copy}")


@cache
def _taken_apart(kind: str, text: str) -> tuple[str, list[tuple[type[Model], int]]]:
    """A pattern for `%`, and the ids that were in it."""
    finder = _IDS_IN_TEXT[kind]
    ids = [(_NAMED.get(word, Seat), int(pk)) for word, pk in finder.findall(text)]
    return finder.sub(lambda found: found[0].removesuffix(found[2]) + "%d", text), ids


def _of_stand_in(what: str, kind: str, old: str, otherwise: str) -> str:
    found = f"SELECT {what} FROM stand_in WHERE kind = '{kind}' AND old = +{old}"
    return f"coalesce(({found}), {otherwise})"


def _last_ids() -> Mapping[type[Model], int]:
    return {model: model._base_manager.aggregate(id=Max("pk"))["id"] or 0 for model in COPIED}
