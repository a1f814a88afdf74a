"""Doing one thing to all of a tournament's tables or entries, in steps too short to hold a move.

Actions are done in the order in which they were started. The first step shares the transaction
of whatever started it, which for a club's evening is the whole of it. `progress.advance` does
the rest, and moves the tournament no further until it has.
"""

import time
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from core.db import writer
from games.engine.changes import Step
from games.engine.live import LiveTable
from games.lifecycle import between_hands, closing, controls
from games.models import Table
from tournaments import notices
from tournaments.entries import registration
from tournaments.locking import locked, save_and_publish
from tournaments.models import BulkAction, Match, Round, Tournament

Kind = BulkAction.Kind

TABLES_PER_STEP = 12
ENTRIES_PER_STEP = 200
STEP_PAUSE_SECONDS = 0.005
"""Between steps, for the sweep and for pages, which take SQLite's lock for themselves."""
STEP_TIMEOUT = timedelta(seconds=3)
"""With no step for this long, the sweep finds somebody else to take them."""


def at_tables(
    tournament: Tournament, kind: Kind, round_: Round | None = None, **particulars: Any
) -> bool:
    """Start on the tables of a round, by default the latest. Returns False if it changed nothing.

    The caller holds the tournament's lock, and saves it.
    """
    round_ = round_ or tournament.rounds.filter(number=tournament.round_number).first()
    if round_ is None:
        return False
    return _start(BulkAction(tournament=tournament, kind=kind, round=round_, **particulars))


def at_entries(tournament: Tournament, kind: Kind) -> None:
    _start(BulkAction(tournament=tournament, kind=kind))


def stop_play(
    tournament: Tournament, round_: Round | None = None, match: Match | None = None
) -> bool:
    """Stop the clocks of every table at one instant. The action that follows tells their players.

    Returns whether any was running, or was waiting to be resumed.
    """
    resumes = tournament.bulk_actions.filter(kind=Kind.RESUME)
    tables = Table.objects.filter(match__round__tournament=tournament)
    if match:
        return controls.freeze(tables.filter(match=match)) or resumes.exists()
    was_resuming = bool(resumes.delete()[0])
    return controls.freeze(tables.filter(match__round=round_) if round_ else tables) or was_resuming


def carry_out(tournament_id: int) -> None:
    """Call it with no transaction open, or every table waits until the last step."""
    while writer.write_in_queue(partial(_next_step, tournament_id)):
        time.sleep(STEP_PAUSE_SECONDS)


def _start(action: BulkAction) -> bool:
    if action.tournament.bulk_actions.exists():
        has_changed = is_left = True
    else:
        has_changed, is_left = _step(action)
    if is_left:
        action.save()
        action.tournament.due_at = timezone.now()
    return has_changed or is_left


def _next_step(tournament_id: int) -> bool:
    """Returns whether there was one."""
    with locked(tournament_id) as tournament:
        if (action := tournament.bulk_actions.first()) is None:
            return False
        is_left = _step(action)[1]
        if is_left:
            action.save(update_fields=["done_up_to"])
        else:
            action.delete()
        tournament.due_at = timezone.now() + STEP_TIMEOUT
        if action.round_id and not is_left:  # its pages show how its tables stand
            save_and_publish(tournament)
        else:
            tournament.save(update_fields=["due_at"])
        return True


def _step(action: BulkAction) -> tuple[bool, bool]:
    """Returns whether it changed anything, and whether any are left."""
    return _step_at_tables(action) if action.round_id else _step_at_entries(action)


def _step_at_tables(action: BulkAction) -> tuple[bool, bool]:
    tables = Table.objects.filter(match__round=action.round_id, pk__gt=action.done_up_to)
    if action.match_id:
        tables = tables.filter(match=action.match_id)
    # Players often wait at a closed table for the next round, and must hear these two there.
    if action.kind not in (Kind.ANNOUNCE, Kind.VOID):
        tables = tables.filter(closed_at=None)
    ids = list(tables.order_by("pk").values_list("pk", flat=True)[: TABLES_PER_STEP + 1])
    # Locked first, since a batch would pass over a table that is in the middle of a move.
    some = controls.lock(Table.objects.filter(pk__in=ids[:TABLES_PER_STEP]))
    outcomes = Step.run_all([Step(pk, partial(_change, action=action)) for pk in some])
    changed = [outcome.get() for outcome in outcomes]
    action.done_up_to = max(some, default=action.done_up_to)
    return any(changed), len(ids) > TABLES_PER_STEP


def _change(live: LiveTable, action: BulkAction) -> bool:
    match action.kind:
        case Kind.ANNOUNCE if action.announcement:
            controls.announce(live, action.announcement.text)
        case Kind.VOID:
            controls.void(live)
        case _ if live.table.closed_at:  # since it was listed
            pass
        case Kind.PAUSE:
            controls.pause(live)
        case Kind.RESUME:
            controls.resume(live)
        case Kind.ADD_TIME:
            controls.add_time(live, action.minutes, action.tournament.turn_seconds)
        case Kind.LAST_ROTATION:
            controls.call_last_rotation(live)
        case Kind.NEXT_DEAL:
            between_hands.release_held_table(live)
        case Kind.CLOSE:
            closing.close(live)
    return live.changed


def _step_at_entries(action: BulkAction) -> tuple[bool, bool]:
    tournament = action.tournament
    left = tournament.entries.filter(pk__gt=action.done_up_to).select_related("player")
    found = list(left.order_by("pk")[: ENTRIES_PER_STEP + 1])
    if some := found[:ENTRIES_PER_STEP]:
        action.done_up_to = some[-1].pk
    if action.kind == Kind.REFUND:
        registration.refund(tournament, some)
        notices.cancelled(tournament, some)
    else:
        notices.finished(tournament, [entry for entry in some if entry.took_part])
    return bool(some), len(found) > ENTRIES_PER_STEP
