"""What an organizer looks at before a ruling: finished tables, results and the bank's ledger."""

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
from tournaments.in_person.room import RoomTable, room_tables
from tournaments.models import Match, Ruling
from tournaments.pages.rounds import chosen_round
from tournaments.results import snapshots
from tournaments.results.snapshots import Snapshot
from tournaments.rulings.overlay import MatchKey


@dataclass(frozen=True)
class FinishedTable:
    match_id: int
    key: MatchKey
    is_void: bool
    lines: list[tuple[str | None, Result, bool]]
    """Each name and result in order of place, and whether tricks decided that place.

    A bot that only fills a chair has no name.
    """


def finished_tables(snapshot: Snapshot, round_number: str | None) -> dict[str, Any]:
    """Return one round's tables that can be ruled on, by default those of the latest with any."""
    match_states = {pk: snapshot.match_state(key) for pk, key in snapshot.matches.items()}
    played = {
        pk: m
        for pk, m in match_states.items()
        if snapshot.has_result(snapshot.matches[pk]) and not m.is_walkover
    }
    latest = max((match_state.round for match_state in played.values()), default=0)
    number = chosen_round(round_number, latest, default=latest)
    tables = []
    for pk, match_state in played.items():
        key = snapshot.matches[pk]
        if match_state.round == number and (results := snapshot.results(key)):
            lines = [
                (_name(snapshot, each), each, each.is_placed_by_tricks(results))
                for each in sorted(results, key=lambda result: result.place)
            ]
            tables.append(FinishedTable(pk, key, snapshot.is_void(key), lines))
    return {"tables": tables, "round": number, "round_numbers": range(1, latest + 1)}


def result_of(ruling: Ruling) -> tuple[RoomTable, Figures]:
    """Return the ruling's table and its current result, as stacks or places as it was entered."""
    tournament, match, snapshot = ruling.tournament, ruling.match, snapshots.take(ruling.tournament)
    key = snapshot.matches.get(ruling.match_id or 0)
    if not (match and key and (results := snapshot.results(key))):
        raise Http404
    [table] = room_tables(tournament, Match.ever_drawn.filter(pk=match.pk))
    card = match.scorecards.exclude(confirmed_by=None).first()
    if card and not match.is_ruled_on():
        return table, card.figures
    return table, Figures.from_results(results, tournament.stack)


def ledger_lines(table: Table) -> QuerySet[Transfer]:
    """Return the transfers of the table's bank, except in a deal that others are still playing."""
    lines = Transfer.objects.filter(Q(source=table.bank_id) | Q(destination=table.bank_id))
    live = LiveTable.read(table.pk)
    if live.hand and live.is_veiled:
        lines = lines.exclude(posting__key__startswith=chips.key_for_hand(live.hand, ""))
    owners = ("source__seat__player", "destination__seat__player")
    return lines.select_related("posting", *owners).order_by("pk")


def _name(snapshot: Snapshot, result: Result) -> str | None:
    return snapshot.entries[result.player].player.labelled_name if result.player else None
