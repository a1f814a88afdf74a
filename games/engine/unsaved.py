"""Tracks what a change does to a table's rows in memory, and saves many tables' changes in bulk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from operator import ne

from django.db.models import Model

from banks import ledger
from core.db import bulk


class _TrackedRow:
    """A model instance, with a copy of the values that the database holds for it.

    Attributes are compared by position, which is several times as fast as by name. A model sets its
    columns first and never deletes one, so their positions do not change.
    """

    __slots__ = ("attributes", "row", "stored")

    def __init__(self, row: Model) -> None:
        self.row, self.attributes = row, vars(row)
        self.stored = tuple(self.attributes.values())

    def changed_columns(self, now: tuple[object, ...]) -> set[str]:
        changed = compress(self.attributes, map(ne, now, self.stored))
        return _columns_of(type(self.row)).intersection(changed)


class Unsaved:
    """One table's pending writes: changed rows, new rows, postings and callbacks."""

    __slots__ = ("_tracked", "after_commit", "columns", "new_rows", "postings")

    def __init__(self, stored: Iterable[Model]) -> None:
        self._tracked = [_TrackedRow(row) for row in stored]
        self.begin()

    def begin(self) -> None:
        """Start a new change to the same rows."""
        self.new_rows: list[Model] = []
        self.postings: list[ledger.NewPosting] = []
        self.after_commit: list[Callable[[], object]] = []
        self.columns: set[str] = set()
        """The columns that the change altered. This is filled in as it is stored."""

    def track(self, row: Model) -> None:
        """Save whatever is assigned to `row` from now on. A list must be replaced, not mutated."""
        self._tracked.append(_TrackedRow(row))

    def differs(self) -> bool:
        return any(each.changed_columns(tuple(each.attributes.values())) for each in self._tracked)

    def take_differences(self) -> list[tuple[Model, set[str]]]:
        """Return each changed row with its changed columns, and treat it as stored from now on."""
        found = []
        for each in self._tracked:
            if (now := tuple(each.attributes.values())) != each.stored:
                if names := each.changed_columns(now):
                    self.columns |= names
                    found.append((each.row, names))
                each.stored = now
        return found


def store(changes: Sequence[Unsaved]) -> Mapping[int, int]:
    """Write the changes with one INSERT and one UPDATE for each model. Return the new balances."""
    new: dict[type[Model], list[Model]] = defaultdict(list)
    old: dict[type[Model], list[Model]] = defaultdict(list)
    columns: dict[type[Model], set[str]] = defaultdict(set)
    postings: list[ledger.NewPosting] = []
    for change in changes:
        for row in change.new_rows:
            new[type(row)].append(row)
        for row, names in change.take_differences():
            old[type(row)].append(row)
            columns[type(row)].update(names)
        postings += change.postings
    for rows in new.values():
        bulk.insert(rows)
    for model, rows in old.items():
        bulk.update(rows, *sorted(columns[model]))
    return ledger.post_all(postings) if postings else {}


@cache
def _columns_of(model: type[Model]) -> set[str]:
    return {field.attname for field in model._meta.concrete_fields}
