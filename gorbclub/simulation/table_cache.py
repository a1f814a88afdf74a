"""A simulated process's table cache, which can be checked against the database."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Model

from games.engine.changes import TableCache
from games.engine.live import LiveTable
from gorbclub.simulation.errors import InvariantError
from gorbclub.simulation.timeline import Timeline


class CheckedTableCache(TableCache):
    def __init__(self, timeline: Timeline, all_caches: list["CheckedTableCache"]) -> None:
        super().__init__()
        self._timeline, self._all_caches = timeline, all_caches

    def take(self, code: str, version: int) -> LiveTable | None:
        if held := self._tables.get(code):
            is_current = held.table.version == version
            self._timeline.count("table remembered" if is_current else "version conflict")
        return super().take(code, version)

    def keep(self, lives: Sequence[LiveTable]) -> None:
        super().keep(lives)
        for live in lives:
            theirs = (m._tables.get(live.table.code) for m in self._all_caches if m is not self)
            if any(held and held.table.version == live.table.version for held in theirs):
                self._timeline.count("two processes holding one table")

    def holds(self, table_id: int) -> bool:
        return any(live.table.pk == table_id for live in self._tables.values())

    def check(self, versions: dict[int, int]) -> None:
        """Check that each cached table either has an old version, or equals the stored one."""
        current = {}
        for live in self._tables.values():
            pk, version = live.table.pk, live.table.version
            if version > versions[pk]:
                raise InvariantError(
                    f"table {pk} is remembered at version {version}, which is not stored"
                )
            if version == versions[pk]:
                current[pk] = _comparable(live)
        for pk, live in LiveTable.load(current).items() if current else ():
            stored = _comparable(live)
            if differing := [name for name in stored if current[pk].get(name) != stored[name]]:
                raise InvariantError(f"table {pk} is remembered wrongly: {', '.join(differing)}")


def _comparable(live: LiveTable) -> dict[str, Any]:
    """Return a table's values by name, without seats that have been left and are in no hand."""
    seats = [*live.seated, *live.dealt_in]
    rows: list[Model] = [live.table, *seats, *(seat.player for seat in seats)]
    facts = {
        f"{field.attname} of {row._meta.model_name} {row.pk}": getattr(row, field.attname)
        for row in ([*rows, live.hand] if live.hand else rows)
        for field in row._meta.concrete_fields
    }
    chips = [live.bank, *map(live.stack_of, seats)]
    return facts | {"seats": [seat.pk for seat in seats], "chips": chips, "cards": live.state}
