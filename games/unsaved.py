"""What a change has done to a table in memory, and storing that for many tables at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from django.db.models import Model

from banks import ledger
from realtime import bulk


class Unsaved:
    __slots__ = ("_before", "after_commit", "new_rows", "postings")

    def __init__(self, stored: Iterable[Model] = ()) -> None:
        self._before = [(row, vars(row).copy()) for row in stored]
        self.new_rows: list[Model] = []
        self.postings: list[ledger.Entry] = []
        self.after_commit: list[Callable[[], object]] = []

    def watch(self, row: Model) -> None:
        """Whatever is done to this stored row from now on will be saved."""
        self._before.append((row, vars(row).copy()))

    def altered(self) -> list[tuple[Model, dict[str, Any]]]:
        """Each row that differs, with what it held. A list must be replaced to count."""
        return [(row, before) for row, before in self._before if vars(row) != before]


def store(changes: Sequence[Unsaved]) -> Mapping[int, int]:
    """One statement for each model's new rows and one for its old. Returns the balances moved."""
    new: dict[type[Model], list[Model]] = defaultdict(list)
    old: dict[type[Model], list[Model]] = defaultdict(list)
    columns: dict[type[Model], set[str]] = defaultdict(set)
    postings: list[ledger.Entry] = []
    for change in changes:
        for row in change.new_rows:
            new[type(row)].append(row)
        for row, before in change.altered():
            model, after = type(row), vars(row)
            old[model].append(row)
            columns[model].update([n for n in _columns_of(model) if after[n] != before[n]])
        postings += change.postings
    for rows in new.values():
        bulk.insert(rows)
    for model, rows in old.items():
        if columns[model]:
            bulk.update(rows, *sorted(columns[model]))
    return ledger.post_all(postings) if postings else {}


@cache
def _columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
