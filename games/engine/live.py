"""`LiveTable`: a table with its seats and latest hand, held in memory at one version."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from games.engine.unsaved import Unsaved
from games.models import Commitment, Hand, Seat, Table
from games.rules.hand import MIN_PLAYERS, HandState
from games.rules.settlement import settle
from games.rules.sight import SeatSight, seat_sight
from games.rules.table import plays_extra_hand, share_to_join


class NextDeal(NamedTuple):
    """What the next hand will be shuffled from."""

    commitment: Commitment
    sent: dict[int, str]
    """The randomness that each player has contributed, by player id."""


class EncodedView(NamedTuple):
    """Parts of the latest view as JSON text, kept because an ordinary move does not change them."""

    balances: dict[int, int]
    setting: str
    own_parts: dict[int, tuple[object, str]]
    """By seat id: the cards and legal moves that a player's part was built from, and its text."""


@dataclass(slots=True)
class LiveTable:
    """A table in memory. By convention a variable of this type is `live`, and several are `lives`.

    Read one with `LiveTable.read`, and change one only through `games.engine.changes`.
    """

    table: Table
    seats: list[Seat]
    """In clockwise order. This includes those who have left since the latest hand was dealt."""
    hand: Hand | None
    state: HandState | None
    """The latest hand as the rules see it. None before the first deal, or if it was called off."""
    balances: dict[int, int]
    """The chips in the bank and in each stack, by account id."""
    now: datetime
    """When the table was read, or when the current change began."""
    changed: bool = False
    """Set this to save a new version, and push it, even though no row differs."""
    dealt_in: list[Seat] = field(init=False)
    """The seats of the latest hand, numbered as the rules number them."""
    unsaved: Unsaved = field(init=False)
    next_deal: NextDeal | None = None
    """Kept for one transaction only, because contributions arrive without a new version."""
    encoded_view: EncodedView | None = None

    def __post_init__(self) -> None:
        by_id = {seat.id: seat for seat in self.seats}
        self.dealt_in = [by_id[seat_id] for seat_id in self.hand.seat_ids] if self.hand else []
        self._track_changes()

    def _track_changes(self) -> None:
        self.unsaved = Unsaved([self.table, *self.seats, *([self.hand] if self.hand else ())])

    @classmethod
    def load(cls, table_ids: Collection[int]) -> dict[int, "LiveTable"]:
        """Load many tables in three queries. With no lock, the rows may be of mixed versions."""
        latest = Hand.objects.filter(table=OuterRef("pk")).order_by("-number").values("pk")[:1]
        extras = {"hand_id": Subquery(latest), "bank_chips": F("bank__balance")}
        tables: list[Any] = list(Table.objects.filter(pk__in=table_ids).annotate(**extras))
        hands = Hand.objects.in_bulk([table.hand_id for table in tables if table.hand_id])
        dealt_in = {seat_id for hand in hands.values() for seat_id in hand.seat_ids}
        closings = [table.closed_at for table in tables if table.closed_at]
        wanted = Q(left_at=None) | Q(left_at__in=closings) | Q(pk__in=dealt_in)
        rows = Seat.objects.filter(wanted, table__in=table_ids).select_related("player")
        seats_at: dict[int, list[Any]] = defaultdict(list)
        for seat in rows.annotate(chips=F("stack__balance")).order_by("chair", "pk"):
            seats_at[seat.table_id].append(seat)
        lives, now = {}, timezone.now()
        for table in tables:
            hand = hands.get(table.hand_id)
            found = seats_at[table.id]
            seats = [s for s in found if s.left_at == table.closed_at or s.id in dealt_in]
            for seat in seats:
                seat.table = table
            if hand:
                hand.table = table
            balances = {table.bank_id: table.bank_chips} | {s.stack_id: s.chips for s in seats}
            lives[table.id] = cls(table, seats, hand, _replayed(hand), balances, now)
        return lives

    @classmethod
    def read_all(cls, table_ids: Collection[int]) -> dict[int, "LiveTable"]:
        """Read each table that exists at one consistent version, with no lock, by retrying."""
        whole = {}
        while table_ids:
            lives = cls.load(table_ids)
            table_ids = []
            for pk, version in Table.objects.filter(pk__in=lives).values_list("pk", "version"):
                if lives[pk].table.version == version:
                    whole[pk] = lives[pk]
                else:
                    table_ids.append(pk)
        return whole

    @classmethod
    def read(cls, table_id: int) -> "LiveTable":
        if not (live := cls.read_all([table_id]).get(table_id)):
            raise Table.DoesNotExist(table_id)
        return live

    def begin_change(self, now: datetime) -> None:
        self.now, self.changed, self.next_deal = now, False, None
        if self.unsaved.new_rows:  # the last change may have dealt another hand
            self._track_changes()
        else:
            self.unsaved.begin()

    def take_balances(self, posted: Mapping[int, int]) -> None:
        """Update the table's balances from those that the ledger has returned."""
        for account in self.balances:
            self.balances[account] = posted.get(account, self.balances[account])

    @property
    def next_version(self) -> int:
        """The version that the table will have when this change is saved."""
        return self.table.version + 1

    @property
    def clock_time(self) -> datetime:
        """The time that the clocks go by, which stands still while an organizer has paused play."""
        return self.table.paused_at or self.now

    @property
    def bank(self) -> int:
        return self.balances[self.table.bank_id]

    def stack_of(self, seat: Seat) -> int:
        return self.balances[seat.stack_id]

    def is_out_of_chips(self, seat: Seat) -> bool:
        """Whether a stack is below the ante, with no carried bank whose split could refill it."""
        return self.stack_of(seat) < self.table.ante and not self.bank

    @property
    def seated(self) -> list[Seat]:
        """The seats that are occupied now, or were when the table closed."""
        closed_at = self.table.closed_at
        if not closed_at:
            return [seat for seat in self.seats if not seat.left_at]
        return [s for s in self.seats if s.left_at == closed_at and not s.has_handed_over]

    def number_of(self, seat: Seat) -> int | None:
        """The rules' number for a seat, if it is in the latest hand."""
        dealt_in: list[int] = self.hand.seat_ids if self.hand else []
        return dealt_in.index(seat.id) if seat.id in dealt_in else None

    @property
    def able_to_play(self) -> list[Seat]:
        """The seats that can pay the ante and are not sitting out."""
        ante = 0 if self.table.reset_stack else self.table.ante
        return [s for s in self.seated if self.stack_of(s) >= ante and not s.sat_out_at]

    @property
    def people(self) -> list[Seat]:
        """The occupied seats, except those of house bots."""
        return [seat for seat in self.seated if not seat.player.is_house_bot]

    @property
    def host(self) -> Seat | None:
        """At an open casual table, the seat of the member who has been there longest."""
        if not self.table.is_casual or self.table.closed_at:
            return None
        members = (seat for seat in self.people if not seat.player.is_guest)
        return min(members, key=lambda seat: seat.id, default=None)

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose players the first deal is still waiting for."""
        table = self.table
        if self.hand or table.kind != Table.Kind.MATCH or table.is_held or table.closed_at:
            return []
        return [seat for seat in self.people if not seat.has_arrived]

    @property
    def is_showing_result(self) -> bool:
        """Whether the pause after a hand is running, which its players may skip."""
        table = self.table
        is_stopped = table.idle_since or table.deserted_at or table.paused_at
        return bool(self.state and self.state.outcome and table.due_at and not is_stopped)

    @property
    def not_ready(self) -> list[Seat]:
        """The seats that must still say `ready` before that pause is skipped.

        A bot has nothing to read, and a player who is away or out of the game may never answer.
        One who has only lost the connection is waited for, since the deal would start their clock.
        """
        return [
            seat
            for seat in (self.seated if self.table.is_casual else self.claimants)
            if not (seat.is_ready or seat.player.is_labelled_bot or seat.is_away or seat.sat_out_at)
        ]

    @property
    def claimants(self) -> list[Seat]:
        """The seats with a claim on the bank: they were in the latest hand, and have not left."""
        return [seat for seat in self.dealt_in if not seat.left_at]

    @property
    def share(self) -> int:
        """What a newcomer pays to be dealt in. During a hand, this assumes that nobody wins it."""
        carried = self.bank
        if self.state and self.to_move:
            carried = settle(self.state.deal.bank, None, self.state.changer).carried
        return share_to_join(carried, len(self.claimants) or 1)

    def next_hand(self, players: list[Seat]) -> Literal["hand", "extra"] | None:
        """Return what these players have left to play: a regular hand, an extra one, or None."""
        table, chairs = self.table, [seat.chair for seat in players]
        if table.rotations is None or table.rotation.hands_left(table.rotations, chairs):
            return "hand"
        goes_on = table.plays_extra_hands and plays_extra_hand(self.bank, table.extra_hands)
        return "extra" if goes_on else None

    @property
    def hands_planned(self) -> int | None:
        """The total number of hands in the table's rotations, not counting extra hands."""
        table = self.table
        if table.rotations is None:
            return None
        played = self.hand_number - table.extra_hands
        chairs = {seat.chair for seat in self._remaining_players}
        return played + table.rotation.hands_left(table.rotations, chairs)

    @property
    def _remaining_players(self) -> list[Seat]:
        """The seats that will play the remaining hands, or would have but for the close."""
        if self.table.closed_at:  # closing emptied the stacks, so go by `final_stack`
            able = [seat for seat in self.seated if (seat.final_stack or 0) >= self.table.ante]
            return able if len(able) >= MIN_PLAYERS else []
        if self.table.is_casual and self.hand and not self.table.idle_since:
            return self.claimants  # only the next deal shows who has topped up or paid in
        # A stack that is all in the bank may yet be won back, so a hand in play keeps its players.
        return self.dealt_in if self.to_move else self.able_to_play

    @property
    def is_played_out(self) -> bool:
        """Whether the players of the latest hand have had all their rotations."""
        return self.hand is not None and self.next_hand(self.dealt_in) != "hand"

    @property
    def is_veiled(self) -> bool:
        """Whether spectators may not see the hand, as other tables are still playing its deal."""
        table = self.table
        return table.keeps_in_step and self.hand_number > (table.shown_up_to or 0)

    @property
    def hand_number(self) -> int:
        return self.hand.number if self.hand else 0

    def is_in_play(self, seat: Seat) -> bool:
        return self.to_move is not None and seat in self.dealt_in

    @property
    def to_move(self) -> Seat | None:
        """The seat whose turn it is, or None when no hand is in play."""
        turn = self.state.turn if self.state else None
        return None if turn is None or self.table.closed_at else self.dealt_in[turn]

    @property
    def sight_to_move(self) -> SeatSight:
        """What the seat to move can see of the hand."""
        assert self.state is not None
        assert self.state.turn is not None
        return sight_at(self.table, self.state, self.state.turn)

    def seat_of(self, player_id: int | None) -> Seat:
        """Return the player's seat, or refuse if they have none."""
        for seat in self.seated:
            if seat.player_id == player_id:
                return seat
        raise Refusal("not_seated", _("You are not playing at this table."))


def sight_at(table: Table, state: HandState, seat: int) -> SeatSight:
    """Return what a seat can see of a hand, with whether this table carries an unwon bank."""
    return seat_sight(state, seat, carries=not table.reset_stack)


def _replayed(hand: Hand | None) -> HandState | None:
    record = hand.record() if hand and not hand.is_called_off else None
    return HandState.replay(record.deal, record.actions) if record else None
