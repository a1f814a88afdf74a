"""What must be true after every write, whatever faults occur. The manual calls them promises."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from banks.models import Account, Currency
from core.errors import Refusal
from games.engine.clocks import HURRIED_TURN_SECONDS
from games.models import Hand, Move, Mover, Seat, Table
from games.models.web_processes import served_until
from gorbclub.ops import verification
from gorbclub.simulation import queries
from gorbclub.simulation.errors import InjectedError, InvariantError
from gorbclub.simulation.server import Process, Server
from tournaments.models import BulkAction, Tournament

TURN_SECONDS = HURRIED_TURN_SECONDS
"""The length of every turn in a simulation, so that it is the same after the time cap."""
ROUNDING = 0.01


class SentMove(NamedTuple):
    table: int
    player: int
    id: str
    version: int
    action: str


@dataclass
class _TableSnapshot:
    """A table as it was at the last check."""

    version: int = 0
    logs: dict[int, list[Move]] = field(default_factory=dict)
    moved_at: float = 0.0
    """The server's uptime when a card was last dealt or played."""
    seats: dict[int, queries.SeatRow] = field(default_factory=dict)
    excused: set[tuple[int, int]] = field(default_factory=set)
    """The (hand number, player id) who have sent `ready` for that hand, or been away in it."""


class Invariants:
    def __init__(self, server: Server) -> None:
        self.last_progress = 0.0
        """The server's uptime when a card was last dealt or played anywhere."""
        self._server = server
        self._tables: dict[int, _TableSnapshot] = {}
        self._sent: dict[str, SentMove] = {}
        self._in_time: list[tuple[SentMove, Process]] = []
        """Moves that reached a process before their turn ran out, and are still in its queue."""
        self._stored: dict[str, int] = {}
        """The table version that each stored command made."""

    def check(self) -> None:
        """Check all that has changed since the last call."""
        tables, seats = queries.tables(), queries.held_seats()
        for table in tables:
            seen = self._tables.setdefault(table.pk, _TableSnapshot())
            if table.version < seen.version:
                raise InvariantError(f"table {table.pk} went back to version {table.version}")
            if table.version > seen.version:
                at_it = {seat.pk: seat for seat in seats if seat.table == table.pk}
                if not table.is_hurried:  # the time cap empties every time bank
                    self._check_time_banks(at_it, seen)
                self._check_moves(table.pk, seen)
                seen.version, seen.seats = table.version, at_it
                away = (
                    s for s in at_it.values() if s.timeouts_in_a_row >= Seat.TIMEOUTS_UNTIL_AWAY
                )
                seen.excused |= {(max(seen.logs, default=0), seat.player) for seat in away}
                self.last_progress = max(self.last_progress, seen.moved_at)
        in_use = [pk for t in tables if t.is_open for pk in (t.bank, t.mint) if pk]
        _check_chips(in_use + [seat.stack for seat in seats])
        _check_one_chair_each(seats)

    def verify(self) -> None:
        """Run all that `gorbclub verify` does, which is too slow to run after every write."""
        if found := list(verification.problems()):
            raise InvariantError("the books do not agree: " + "; ".join(found))

    def move_queued(self, sent: SentMove, process: Process) -> None:
        self._sent[sent.id] = sent
        if queries.has_time_left(sent.table):
            self._in_time.append((sent, process))

    def ready_queued(self, table_id: int, player_id: int, hand_number: int) -> None:
        self._tables.setdefault(table_id, _TableSnapshot()).excused.add((hand_number, player_id))

    def move_answered(self, sent: SentMove, process: Process, answer: object) -> None:
        """Check that the answer to a move agrees with what was stored."""
        if (sent, process) in self._in_time:
            self._in_time.remove((sent, process))
        if isinstance(answer, InjectedError):
            return
        self.check()
        told = None if isinstance(answer, Refusal) else answer
        if told != (made := self._stored.get(sent.id)):
            raise InvariantError(f"move {sent.id} is stored as {made}, but was answered {answer!r}")
        is_stale = isinstance(answer, Refusal) and answer.code in ("stale", "not_your_turn")
        if is_stale and sent.version >= queries.turn_version(sent.table):
            raise InvariantError(f"move {sent.id} was refused in its own turn")

    def _check_time_banks(self, seats: dict[int, queries.SeatRow], seen: _TableSnapshot) -> None:
        overrun = max(0, self._server.uptime - seen.moved_at - TURN_SECONDS)
        for pk, seat in seats.items():
            charged = (seen.seats.get(pk, seat).time_bank_ms - seat.time_bank_ms) / 1000
            if charged > overrun + ROUNDING:
                raise InvariantError(
                    f"seat {pk} paid {charged} s for a turn that ran {overrun:.2f} s over"
                )

    def _check_moves(self, table_id: int, seen: _TableSnapshot) -> None:
        for _, number, dealt, moves in queries.hands(table_id, max(seen.logs, default=0)):
            if number not in seen.logs:
                _check_pause_after(table_id, number - 1, seen)
                seen.moved_at = self._server.uptime
            known = seen.logs.get(number, [])
            if moves[: len(known)] != known:
                raise InvariantError(
                    f"moves of hand {number} at table {table_id} were lost or changed"
                )
            for at in range(len(known), len(moves)):
                self._check_move(moves[at], moves[at - 1].version if at else dealt, seen)
                seen.moved_at = self._server.uptime
            seen.logs[number] = moves

    def _check_move(self, move: Move, turn_version: int, seen: _TableSnapshot) -> None:
        seat = seen.seats.get(move.seat_id)
        is_away = seat and seat.timeouts_in_a_row >= Seat.TIMEOUTS_UNTIL_AWAY
        if move.mover == Mover.CLOCK and not is_away:
            had = self._server.uptime - seen.moved_at
            if had < TURN_SECONDS - ROUNDING:
                raise InvariantError(
                    f"seat {move.seat_id} was timed out after {had:.2f} s of uptime"
                )
            for sent, process in self._in_time:
                is_theirs = seat and (sent.table, sent.player) == (seat.table, seat.player)
                # A process that has hung for too long is dropped, and no longer holds clocks back.
                is_counted = process.is_up and process.name in served_until()
                if is_theirs and sent.version >= turn_version and is_counted:
                    raise InvariantError(f"move {sent.id} came in time, but the clock overtook it")
        elif move.mover == Mover.PLAYER:
            if move.command_id in self._stored:
                raise InvariantError(f"move {move.command_id} was stored twice")
            self._stored[move.command_id] = move.version
            sent = self._sent[move.command_id]
            if sent.version < turn_version or sent.action != move.action:
                raise InvariantError(
                    f"move {sent.id} was played in a position that it did not answer"
                )
            if queries.player_in(move.seat_id) != sent.player:
                raise InvariantError(f"move {sent.id} was played for somebody else")


def _check_pause_after(table_id: int, number: int, seen: _TableSnapshot) -> None:
    """Check that no member at a tournament's table had the pause after a hand taken from them."""
    waited_for = [
        seat
        for seat in seen.seats.values()
        if seat.is_a_member_in_a_match and (number, seat.player) not in seen.excused
    ]
    if not (number and waited_for):
        return
    both = Hand.objects.filter(table=table_id, number__in=[number, number + 1])
    hand, following = both.select_related("table").order_by("number")
    pause = timedelta(milliseconds=hand.table.hand_pause_ms)
    if hand.finished_at and following.dealt_at - hand.finished_at < pause:
        for seat in waited_for:
            if seat.pk in hand.seat_ids:
                raise InvariantError(f"seat {seat.pk} was not waited for after hand {number}")


def check_stored_once(what: str, rows: QuerySet[Any], answer: object) -> None:
    """Check that an action with a token is stored once if it was accepted, and otherwise never."""
    if (count := rows.count()) != (not isinstance(answer, Refusal)):
        raise InvariantError(f"{what} is stored {count} times, but was answered {answer!r}")


def unfinished() -> list[str]:
    """Name the tournaments and tables that have not ended."""
    is_busy = Q(ended_at=None) | Q(pk__in=BulkAction.objects.values("tournament"))
    tournaments = Tournament.objects.filter(is_busy).values_list("pk", flat=True)
    tables = Table.objects.filter(closed_at=None).values_list("pk", flat=True)
    return [*(f"tournament {pk}" for pk in tournaments), *(f"table {pk}" for pk in tables)]


def _check_chips(at_tables: Iterable[int]) -> None:
    """Check that no chips appear or vanish, or stay at a closed table or in an ended pool."""
    in_use = {*at_tables, *queries.open_pools()}
    totals: Counter[str] = Counter()
    for account, kind, currency, balance in queries.balances():
        totals[currency] += balance
        if kind != Account.Kind.MINT and balance < 0:
            raise InvariantError(f"account {account} holds {balance}")
        is_lasting = currency == Currency.CLUB and kind in (Account.Kind.MINT, Account.Kind.WALLET)
        if not is_lasting and account not in in_use:
            raise InvariantError(f"{balance} chips are stranded in {kind} {account}")
    if any(totals.values()):
        raise InvariantError(f"chips do not add up to nothing: {dict(totals)}")


def _check_one_chair_each(seats: list[queries.SeatRow]) -> None:
    chairs = Counter(seat.player for seat in seats if seat.is_a_member_in_a_match)
    if twice := [player for player, count in chairs.items() if count > 1]:
        raise InvariantError(f"player {twice[0]} is seated at two tournament tables")
