"""Services that store, undo and remove past events.

A long import is written in short transactions as hidden events, and one last transaction shows
them all. Undoing hides them in one, and a recount deletes them afterwards. So each change is all or
nothing, and no table waits for it.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.changes import place, write
from accounts.models import AuditEntry, Member, Player
from core.db.batches import batches, with_pauses
from core.errors import Refusal
from tournaments.audit import MAX_DETAIL_LENGTH, Action
from tournaments.models import Recount, ResultsImport, Tournament
from tournaments.models.tournaments import HIDDEN
from tournaments.past import events, newcomers, recounts
from tournaments.past.events import PastEvent
from tournaments.past.newcomers import Newcomer
from tournaments.ratings import update
from tournaments.seasons.services import lock_calendar

logger = logging.getLogger(__name__)

Status = ResultsImport.Status
Versions = list[tuple[int, int]]

_NEWCOMERS_PER_STEP = 100


@dataclass(frozen=True)
class Changes:
    """What an import does. In it, the ids -1, -2 and so on stand for the newcomers."""

    added: Sequence[PastEvent]
    corrected: dict[int, tuple[PastEvent, PastEvent]]
    """Stored events by id, each as it is and as it is to be."""
    newcomers: Sequence[Newcomer]
    players: dict[str, int]
    """See `ResultsImport.players`."""
    versions: Versions
    """The past events that these changes were worked out from."""


def versions() -> Versions:
    past = Tournament.objects.filter(is_imported=True)
    return list(past.order_by("pk").values_list("pk", "version"))


def store(changes: Changes, source: str, by: Member | None, token: str = "") -> None:
    """Make all the changes, or refuse and make none. A form sent twice has the same `token`."""
    with transaction.atomic():
        stored = ResultsImport.objects.create(source=source[:MAX_DETAIL_LENGTH])
        recount = recounts.plan([], stored)
    try:
        _write_hidden(changes, stored, recount)
        _show(changes, stored, recount, by, token)
    except DatabaseError as error:
        logger.error("An import of results stopped, since the database failed: %s", error)
        message = _("Nothing was saved, because the database failed. Try again.")
        raise Refusal("import_stopped", message) from None
    finally:
        recounts.run_now(recount.pk)  # after a failure, this deletes what was written


def is_stored(token: str) -> bool:
    return AuditEntry.objects.filter(action=Action.RESULTS, token=token).exists()


def _write_hidden(changes: Changes, stored: ResultsImport, recount: Recount) -> None:
    for people in with_pauses(batches(changes.newcomers, _NEWCOMERS_PER_STEP)):
        with transaction.atomic():
            _hold(stored, recount)
            stored.newcomers = [*stored.newcomers, *newcomers.enrol(people)]
            stored.save(update_fields=["newcomers"])
    ids = _ids_of_newcomers(stored)
    for some in with_pauses(_in_steps(event.with_players(ids) for event in changes.added)):
        with transaction.atomic():
            _hold(stored, recount)
            events.insert(some, status=HIDDEN, results_import_id=stored.pk)


def _ids_of_newcomers(stored: ResultsImport) -> dict[int, int]:
    return {-number: pk for number, pk in enumerate(stored.newcomers, start=1)}


def _in_steps(added: Iterable[PastEvent]) -> Iterator[list[PastEvent]]:
    step: list[PastEvent] = []
    rows = 0
    for event in added:
        step.append(event)
        rows += len(event.results) + recounts.ROWS_PER_EVENT
        if rows >= recounts.ROWS_PER_STEP:
            yield step
            step, rows = [], 0
    if step:
        yield step


def _hold(stored: ResultsImport, recount: Recount) -> None:
    """Keep the sweep from taking the import for a dead one, or stop if it already has."""
    lock_calendar()  # imports take turns, or two could deadlock on the names that they add
    if not ResultsImport.objects.filter(pk=stored.pk, status=Status.STORING).exists():
        raise _changed()
    recounts.postpone(recount.pk)


@transaction.atomic
def _show(
    changes: Changes, stored: ResultsImport, recount: Recount, by: Member | None, token: str
) -> None:
    _hold(stored, recount)
    ids = _ids_of_newcomers(stored)
    corrected = {pk: (old, new.with_players(ids)) for pk, (old, new) in changes.corrected.items()}
    stored.players = {key: ids.get(player, player) for key, player in changes.players.items()}
    _lock(Tournament.objects.filter(pk__in=corrected))
    players = Player.objects.select_for_update(no_key=True).filter(pk__in=stored.players.values())
    merged = any(list(players.order_by("pk").values_list("merged_into", flat=True)))
    update.lock()
    if merged or versions() != changes.versions:
        raise _changed()
    events.overwrite(corrected)
    Tournament.with_hidden.filter(results_import=stored).update(status=Tournament.Status.FINISHED)
    stored.replaced = {pk: [each.as_json() for each in pair] for pk, pair in corrected.items()}
    stored.status, stored.at = Status.STORED, timezone.now()
    stored.save()
    changed = [*changes.added, *(each for pair in corrected.values() for each in pair)]
    Recount.objects.filter(pk=recount.pk).update(days=recounts.days_of(changed))
    counts = {"added": len(changes.added), "corrected": len(corrected), "people": len(ids)}
    detail = _("New events: %(added)d; corrected: %(corrected)d; new members: %(people)d") % counts
    _record(by, Action.RESULTS, f"{detail}; {stored.source}", token, _differences(corrected))


class Undo(NamedTuple):
    removed: dict[int, PastEvent]
    restored: dict[int, tuple[PastEvent, PastEvent]]
    versions: Versions


def plan_undo(stored: ResultsImport) -> Undo:
    """An event that has been corrected again since keeps the later correction."""
    seen = versions()
    now = events.read(Tournament.objects.filter(pk__in=list(stored.replaced)))
    records = Player.objects.exclude(merged_into=None).values_list("pk", "merged_into")
    merged = {pk: into for pk, into in records if into}
    restored = {}
    for pk, current in now.items():
        before, after = (
            PastEvent.from_json(each).with_players(merged) for each in stored.replaced[str(pk)]
        )
        people = Player.objects.filter(pk__in=before.players).count()
        # Since then, two of its players may have been merged, or one deleted by another undo.
        if current == after and people == len(before.results):
            restored[pk] = current, before
    return Undo(events.read(stored.events.all()), restored, seen)


def undo(import_id: int, by: Member) -> None:
    """Remove the import's events, restore those that it corrected, and delete unused newcomers."""
    undoable = ResultsImport.objects.filter(pk=import_id, status=Status.STORED)
    if not (stored := undoable.first()):
        return
    planned = plan_undo(stored)
    with transaction.atomic():
        lock_calendar()
        if not undoable.update(status=Status.DISCARDED):
            return
        _lock(Tournament.objects.filter(pk__in=[*planned.removed, *planned.restored]))
        update.lock()
        if versions() != planned.versions:
            raise _changed()
        events.overwrite(planned.restored)
        _hide(stored.events.all())
        restored = (each for pair in planned.restored.values() for each in pair)
        recount = recounts.plan([*planned.removed.values(), *restored], stored)
        _record(by, Action.RESULTS_UNDONE, stored.source, edit=_differences(planned.restored))
    recounts.run_now(recount.pk)


def remove(event_id: int, by: Member) -> None:
    """Delete one past event."""
    with transaction.atomic():
        lock_calendar()
        own = Tournament.objects.filter(pk=event_id, is_imported=True)
        _lock(own)
        if not (event := events.read(own).get(event_id)):
            return
        update.lock()
        _hide(own)
        recount = recounts.plan([event])
        _record(by, Action.RESULTS_UNDONE, f"{event.name}, {event.day}")
    recounts.run_now(recount.pk)


def _hide(past: QuerySet[Tournament]) -> None:
    """A hidden event that belongs to no import is deleted by the next recount."""
    past.update(status=HIDDEN, results_import=None, version=F("version") + 1)


def _lock(past: QuerySet[Tournament]) -> None:
    list(past.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _differences(corrected: dict[int, tuple[PastEvent, PastEvent]]) -> str:
    """Return the old and new values of these events, for the audit log."""
    labels = {field.name: field.verbose_name for field in Tournament._meta.fields}
    labels |= {"day": _("Date"), "field_size": _("players")}
    moved = {each.player for old, new in corrected.values() for each in old.results ^ new.results}
    players = Player.objects.in_bulk(moved)
    values: list[tuple[object, object, object]] = []
    for old, new in corrected.values():
        own = [(labels[n], v, getattr(new, n)) for n, v in vars(old).items() if n != "results"]
        was, now = ({r.player: place(r.place) for r in each.results} for each in (old, new))
        for pk in sorted(moved & (was.keys() | now.keys())):
            own.append((str(players[pk]), was.get(pk), now.get(pk)))
        values += [(f"{new.name}, {new.day}, {label}", one, other) for label, one, other in own]
    return write(*values)


def _record(
    by: Member | None, action: Action, detail: str, token: str = "", edit: str = ""
) -> None:
    detail = detail[:MAX_DETAIL_LENGTH]
    AuditEntry.objects.create(organizer=by, action=action, detail=detail, changes=edit, token=token)


def _changed() -> Refusal:
    message = _("Nothing was saved, because the club's results or members have just changed.")
    return Refusal("results_changed", f"{message} " + _("Check again."))
