"""The queries that the checks make. They are plain SQL, as the ORM took a third of every run."""

import json
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from games.models import Move


class TableRow(NamedTuple):
    pk: int
    version: int
    bank: int
    is_open: bool
    is_hurried: bool
    mint: int | None


class SeatRow(NamedTuple):
    pk: int
    table: int
    player: int
    stack: int
    timeouts_in_a_row: int
    time_bank_ms: int
    is_a_member_in_a_match: bool


class HandRow(NamedTuple):
    pk: int
    number: int
    first_version: int
    moves: list[Move]


def tables() -> list[TableRow]:
    found = _rows(
        "SELECT id, version, bank_id, closed_at IS NULL, is_hurried, mint_id"
        " FROM games_table ORDER BY id"
    )
    return [TableRow(*row) for row in found]


def held_seats() -> list[SeatRow]:
    found = _rows(
        "SELECT s.id, table_id, player_id, stack_id, timeouts_in_a_row, time_bank_ms,"
        " t.kind = 'match' AND p.kind = 'member'"
        " FROM games_seat s JOIN games_table t ON t.id = table_id"
        " JOIN accounts_player p ON p.id = player_id WHERE left_at IS NULL ORDER BY s.id"
    )
    return [SeatRow(*row) for row in found]


def hands(table_id: int, first: int = 0) -> list[HandRow]:
    found = _rows(
        "SELECT id, number, first_version, log FROM games_hand"
        " WHERE table_id = %s AND number >= %s ORDER BY number",
        table_id,
        first,
    )
    return [
        HandRow(pk, number, first_version, [Move(*entry) for entry in json.loads(log)])
        for pk, number, first_version, log in found
    ]


def player_in(seat_id: int) -> int:
    return int(_rows("SELECT player_id FROM games_seat WHERE id = %s", seat_id)[0][0])


def open_pools() -> list[int]:
    """Return the prize pools of tournaments that have not ended, or are still refunding."""
    found = _rows(
        "SELECT pool_id FROM tournaments_tournament WHERE ended_at IS NULL OR id IN"
        " (SELECT tournament_id FROM tournaments_bulkaction WHERE kind = 'refund')"
    )
    return [pool for (pool,) in found]


def turn_version(table_id: int) -> int:
    return int(_rows("SELECT turn_version FROM games_table WHERE id = %s", table_id)[0][0])


def has_time_left(table_id: int) -> bool:
    return bool(_rows("SELECT 1 FROM games_table WHERE id = %s AND due_at > %s", table_id, _now()))


def balances() -> list[tuple[int, str, str, int]]:
    """The id, kind, currency and balance of each account that is not empty."""
    return _rows("SELECT id, kind, currency, balance FROM banks_account WHERE balance != 0")


def has_yet_to_finish(commitment: str, number: int) -> bool:
    """Return whether any open table that deals from `commitment` has yet to finish this hand."""
    return bool(
        _rows(
            "SELECT 1 FROM games_table WHERE commitment_id = %s AND closed_at IS NULL AND id NOT IN"
            " (SELECT table_id FROM games_hand WHERE number = %s AND finished_at IS NOT NULL)",
            commitment,
            number,
        )
    )


def is_any_due() -> bool:
    """Return whether any table's deadline has passed."""
    return bool(_rows("SELECT 1 FROM games_table WHERE due_at <= %s AND paused_at IS NULL", _now()))


def _now() -> str | None:
    return connection.ops.adapt_datetimefield_value(timezone.now())


def _rows(sql: str, *parameters: int | str | None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
