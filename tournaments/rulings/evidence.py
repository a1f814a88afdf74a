"""What an organizer looks at before she rules."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404

from banks.models import Transfer
from games.engine import chips
from games.engine.live import LiveTable
from games.models import Table
from tournaments.formats.state import Result
from tournaments.in_person.figures import Figures
from tournaments.in_person.room import RoomTable
from tournaments.models import Ruling
from tournaments.pages.paging import chosen
from tournaments.results import snapshots
from tournaments.results.snapshots import Snapshot
from tournaments.rulings.overlay import MatchKey


@dataclass(frozen=True)
class FinishedTable:
    match_id: int
    where: MatchKey
    is_void: bool
    lines: list[tuple[str | None, Result, bool]]
    """By place, with whether tricks decided it. A bot that only fills a chair has no name."""


def finished_tables(snapshot: Snapshot, asked: str | None) -> dict[str, Any]:
    """Those of one round that can be ruled on; by default, of the latest round to have any."""
    match_states = {pk: snapshot.match_state(where) for pk, where in snapshot.matches.items()}
    played = {
        pk: m
        for pk, m in match_states.items()
        if snapshot.has_result(snapshot.matches[pk]) and not m.is_walkover
    }
    latest = max((match_state.round for match_state in played.values()), default=0)
    number = chosen(asked, latest, default=latest)
    tables = []
    for pk, match_state in played.items():
        where = snapshot.matches[pk]
        if match_state.round == number and (results := snapshot.results(where)):
            lines = [
                (_name(snapshot, each), each, each.is_placed_by_tricks(results))
                for each in sorted(results, key=lambda result: result.place)
            ]
            tables.append(FinishedTable(pk, where, snapshot.is_void(where), lines))
    return {"tables": tables, "round": number, "round_numbers": range(1, latest + 1)}


def result_of(ruling: Ruling) -> tuple[RoomTable, Figures]:
    """The ruling's table, and its result as it stands, in the terms that it was entered in."""
    tournament, match, snapshot = ruling.tournament, ruling.match, snapshots.take(ruling.tournament)
    where = snapshot.matches.get(ruling.match_id or 0)
    if not (match and where and (results := snapshot.results(where))):
        raise Http404
    card = match.scorecards.exclude(confirmed_by=None).first()
    if card and not match.is_ruled_on():
        return RoomTable(tournament, match), card.figures
    return RoomTable(tournament, match), Figures.from_results(results, tournament.stack)


def ledger_lines(table: Table) -> QuerySet[Transfer]:
    """What went into and out of its bank, but nothing of a deal that others have yet to finish."""
    lines = Transfer.objects.filter(Q(source=table.bank_id) | Q(destination=table.bank_id))
    live = LiveTable.read(table.pk)
    if live.hand and live.is_veiled:
        lines = lines.exclude(posting__key__startswith=chips.key_for_hand(live.hand, ""))
    owners = ("source__seat__player", "destination__seat__player")
    return lines.select_related("posting", *owners).order_by("pk")


def _name(snapshot: Snapshot, result: Result) -> str | None:
    return snapshot.entries[result.player].player.labelled_name if result.player else None
