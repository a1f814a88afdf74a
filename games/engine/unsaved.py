"""What a change has done to a table in memory, and storing that for many tables at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from operator import ne

from django.db.models import Model

from banks import ledger
from core.db import bulk


class _Watched:
    """A stored row, with the values that the database holds.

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
    __slots__ = ("_watched", "after_commit", "columns", "new_rows", "postings")

    def __init__(self, stored: Iterable[Model]) -> None:
        self._watched = [_Watched(row) for row in stored]
        self.begin()

    def begin(self) -> None:
        self.new_rows: list[Model] = []
        self.postings: list[ledger.NewPosting] = []
        self.after_commit: list[Callable[[], object]] = []
        self.columns: set[str] = set()
        """Once it is stored, all that differed in its rows."""

    def watch(self, row: Model) -> None:
        """What is assigned to it from now on will be saved. A list must be replaced to count."""
        self._watched.append(_Watched(row))

    def differs(self) -> bool:
        return any(each.changed_columns(tuple(each.attributes.values())) for each in self._watched)

    def take_differences(self) -> list[tuple[Model, set[str]]]:
        """Each row that differs, and in which columns. From here on it counts as stored."""
        found = []
        for each in self._watched:
            if (now := tuple(each.attributes.values())) != each.stored:
                if names := each.changed_columns(now):
                    self.columns |= names
                    found.append((each.row, names))
                each.stored = now
        return found


def store(changes: Sequence[Unsaved]) -> Mapping[int, int]:
    """One statement for each model's new rows and one for its old. Returns the balances moved."""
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
