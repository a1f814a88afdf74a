"""Changes all of a tournament's tables or entries, in steps too short to delay a move.

Actions are done in the order in which they were started. The first step shares the transaction of
whatever started it, and for a small tournament it is the only step. `progress.advance` does the
rest before it moves the tournament any further.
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
"""The pause between steps, which lets the sweep and views take SQLite's lock.

It is short and fixed, unlike `with_pauses`, because the steps already take turns with moves in the
writer's queue.
"""
STEP_TIMEOUT = timedelta(seconds=3)
"""If no step is made for this long, the sweep hands the action to another worker."""


def at_tables(
    tournament: Tournament, kind: Kind, round_: Round | None = None, **fields: Any
) -> bool:
    """Start an action on a round's tables, by default the latest round's.

    Return False if it changed nothing. The caller holds the tournament's lock, and saves it.
    """
    round_ = round_ or tournament.rounds.filter(number=tournament.round_number).first()
    if round_ is None:
        return False
    return _start(BulkAction(tournament=tournament, kind=kind, round=round_, **fields))


def at_entries(tournament: Tournament, kind: Kind) -> None:
    """Start an action on all the entries. The caller holds the tournament's lock, and saves it."""
    _start(BulkAction(tournament=tournament, kind=kind))


def stop_play(
    tournament: Tournament, round_: Round | None = None, match: Match | None = None
) -> bool:
    """Stop every table's clocks at one instant. The action that follows tells their players.

    Return whether any table was running, or was waiting to be resumed.
    """
    resumes = tournament.bulk_actions.filter(kind=Kind.RESUME)
    tables = Table.objects.filter(match__round__tournament=tournament)
    if match:
        return controls.freeze(tables.filter(match=match)) or resumes.exists()
    was_resuming = bool(resumes.delete()[0])
    return controls.freeze(tables.filter(match__round=round_) if round_ else tables) or was_resuming


def carry_out(tournament_id: int) -> None:
    """Do the remaining steps. Call it outside a transaction, or tables wait for the last step."""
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
    """Do one step of the oldest action, and return whether there was one."""
    with locked(tournament_id) as tournament:
        if (action := tournament.bulk_actions.first()) is None:
            return False
        is_left = _step(action)[1]
        if is_left:
            action.save(update_fields=["done_up_to"])
        else:
            action.delete()
        tournament.due_at = timezone.now() + STEP_TIMEOUT
        if action.round_id and not is_left:  # the tournament's pages show the tables' state
            save_and_publish(tournament)
        else:
            tournament.save(update_fields=["due_at"])
        return True


def _step(action: BulkAction) -> tuple[bool, bool]:
    """Do one step. Return whether it changed anything, and whether more steps are left."""
    return _step_at_tables(action) if action.round_id else _step_at_entries(action)


def _step_at_tables(action: BulkAction) -> tuple[bool, bool]:
    tables = Table.objects.filter(match__round=action.round_id, pk__gt=action.done_up_to)
    if action.match_id:
        tables = tables.filter(match=action.match_id)
    # Players often wait for the next round at a closed table, and must hear of an announcement or a
    # void round there.
    if action.kind not in (Kind.ANNOUNCE, Kind.VOID):
        tables = tables.filter(closed_at=None)
    ids = list(tables.order_by("pk").values_list("pk", flat=True)[: TABLES_PER_STEP + 1])
    # Lock them first, since a batch would skip a table that is in the middle of a move.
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
        case _ if live.table.closed_at:  # it closed after it was selected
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
