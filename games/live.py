"""A table with its seats and latest hand, as they stood at one version."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from banks.models import Account
from games.models import Hand, Seat, Table
from games.rules.hand import MIN_PLAYERS, HandState
from games.rules.settlement import settle
from games.rules.sight import SeatSight, seat_sight
from games.rules.table import plays_extra_hand, share_to_join
from realtime import prepared
from realtime.refusals import Refusal


@dataclass
class LiveTable:
    table: Table
    seats: list[Seat]
    """Clockwise. Includes those who have left since the latest hand was dealt."""
    hand: Hand | None
    state: HandState | None
    balances: dict[int, int]
    now: datetime
    changed: bool = False

    @classmethod
    def of(cls, table: Table) -> "LiveTable":
        hand = next(iter(_latest_hand(table.pk)), None)
        seats = _seats(table.pk, hand.seat_ids if hand else [], table.closed_at)
        for seat in seats:
            seat.table = table
        if hand:
            hand.table = table
        balances = dict(_balances([table.bank_id, *(seat.stack_id for seat in seats)]))
        return cls(table, seats, hand, _replayed(hand), balances, timezone.now())

    @classmethod
    def glance_at(cls, tables: Collection[Table]) -> dict[int, "LiveTable"]:
        """Many tables by id, in three queries. Only to look at: each may be a move out of step."""
        latest = Hand.objects.filter(table=OuterRef("pk")).order_by("-number").values("pk")[:1]
        of_tables = Table.objects.filter(pk__in=[table.pk for table in tables])
        wanted = Hand.objects.filter(pk__in=of_tables.values(hand=Subquery(latest)))
        hands = {hand.table_id: hand for hand in wanted}
        balances = dict(of_tables.values_list("bank", "bank__balance"))
        seats: dict[int, list[Seat]] = defaultdict(list)
        everybody = Seat.objects.filter(table__in=of_tables).select_related("player", "replaced_by")
        for seat in everybody.annotate(chips=F("stack__balance")).order_by("chair", "pk"):
            seats[seat.table_id].append(seat)
            balances[seat.stack_id] = seat.chips
        now = timezone.now()
        return {
            t.pk: cls(t, seats[t.pk], hands.get(t.pk), _replayed(hands.get(t.pk)), balances, now)
            for t in tables
        }

    @classmethod
    def read(cls, table_id: int) -> "LiveTable":
        """One whole version, without taking the lock that moves need."""
        while True:
            if not (found := _table(table_id)):
                raise Table.DoesNotExist(table_id)
            live = cls.of(found[0])
            if _version(table_id) == [(live.table.version,)]:
                return live

    @property
    def next_version(self) -> int:
        """The version that the table will have when this change is saved."""
        return self.table.version + 1

    @property
    def clock_time(self) -> datetime:
        """What its clocks read. They stand still while an organizer has it paused."""
        return self.table.paused_at or self.now

    @property
    def bank(self) -> int:
        return self.balances[self.table.bank_id]

    def stack_of(self, seat: Seat) -> int:
        return self.balances[seat.stack_id]

    def is_out_of_chips(self, seat: Seat) -> bool:
        """Not while a bank is carried: its split may yet bring the stack up to the ante."""
        return self.stack_of(seat) < self.table.ante and not self.bank

    @property
    def seated(self) -> list[Seat]:
        """Those at the table now, or when it closed."""
        closed_at = self.table.closed_at
        return [s for s in self.seats if s.left_at == closed_at and not s.has_handed_over]

    @property
    def dealt_in(self) -> list[Seat]:
        """The seats of the latest hand, numbered as the rules number them."""
        by_id = {seat.id: seat for seat in self.seats}
        return [by_id[seat_id] for seat_id in self.hand.seat_ids] if self.hand else []

    def number_of(self, seat: Seat) -> int | None:
        """The rules' number for a seat, if it is in the latest hand."""
        dealt_in: list[int] = self.hand.seat_ids if self.hand else []
        return dealt_in.index(seat.id) if seat.id in dealt_in else None

    @property
    def able_to_play(self) -> list[Seat]:
        ante = 0 if self.table.reset_stack else self.table.ante
        return [s for s in self.seated if self.stack_of(s) >= ante and not s.sat_out_at]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seated if not seat.player.is_house_bot]

    @property
    def awaited(self) -> list[Seat]:
        """Those for whom the first deal is still waiting."""
        table = self.table
        if self.hand or table.kind != Table.Kind.MATCH or table.is_held or table.closed_at:
            return []
        return [seat for seat in self.people if not seat.has_arrived]

    @property
    def claimants(self) -> list[Seat]:
        """Those with a claim on the bank: they were in the latest hand, and have not left."""
        return [seat for seat in self.dealt_in if not seat.left_at]

    @property
    def share(self) -> int:
        """What a newcomer pays to be dealt in. During a hand: what they would, if nobody won it."""
        carried = self.bank
        if self.state and self.to_move:
            carried = settle(self.state.deal.bank, None, self.state.changer).carried
        return share_to_join(carried, len(self.claimants) or 1)

    def next_hand(self, players: list[Seat]) -> Literal["hand", "extra"] | None:
        """What these players have left to play: a hand of the rotations, an extra one, or none."""
        table, chairs = self.table, [seat.chair for seat in players]
        if table.rotations is None or table.rotation.hands_left(table.rotations, chairs):
            return "hand"
        goes_on = table.plays_extra_hands and plays_extra_hand(self.bank, table.extra_hands)
        return "extra" if goes_on else None

    @property
    def hands_planned(self) -> int | None:
        """How many hands the rotations come to, extra hands aside."""
        table = self.table
        if table.rotations is None:
            return None
        played = self.hand_number - table.extra_hands
        chairs = {seat.chair for seat in self._going_on}
        return played + table.rotation.hands_left(table.rotations, chairs)

    @property
    def _going_on(self) -> list[Seat]:
        """Who would play the remaining hands, or would have if the table had not closed."""
        if self.table.closed_at:  # which emptied the stacks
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
        """Whether other tables may have yet to finish the latest hand's deal."""
        table = self.table
        return table.keeps_in_step and self.hand_number > (table.shown_up_to or 0)

    @property
    def hand_number(self) -> int:
        return self.hand.number if self.hand else 0

    def is_in_play(self, seat: Seat) -> bool:
        return self.to_move is not None and seat in self.dealt_in

    @property
    def to_move(self) -> Seat | None:
        turn = self.state.turn if self.state and not self.table.closed_at else None
        if self.hand and turn is not None:
            seat_id = self.hand.seat_ids[turn]
            for seat in self.seats:
                if seat.id == seat_id:
                    return seat
        return None

    @property
    def sight_to_move(self) -> SeatSight:
        """All that the seat to move may know."""
        assert self.state is not None
        assert self.state.turn is not None
        return sight_at(self.table, self.state, self.state.turn)

    def seat_of(self, player_id: int | None) -> Seat:
        for seat in self.seated:
            if seat.player_id == player_id:
                return seat
        raise Refusal("not_seated", _("You are not playing at this table."))


def sight_at(table: Table, state: HandState, seat: int) -> SeatSight:
    """All that a seat may know, and whether a bank that nobody wins is carried at this table."""
    return seat_sight(state, seat, carries=not table.reset_stack)


def _replayed(hand: Hand | None) -> HandState | None:
    record = hand.record() if hand and not hand.is_called_off else None
    return HandState.replay(record.deal, record.actions) if record else None


@prepared.Query
def _table(table_id: int) -> QuerySet[Table]:
    return Table.objects.filter(pk=table_id)


@prepared.Query
def _version(table_id: int) -> QuerySet[Table, tuple[int]]:
    return Table.objects.filter(pk=table_id).values_list("version")


@prepared.Query
def _latest_hand(table_id: int) -> QuerySet[Hand]:
    return Hand.objects.filter(table=table_id).order_by("-number")[:1]


@prepared.Query
def _seats(table_id: int, dealt_in: list[int], closed_at: datetime | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(Q(left_at=closed_at) | Q(pk__in=dealt_in), table=table_id)
    return seats.select_related("player").order_by("chair", "pk")


@prepared.Query
def _balances(accounts: list[int]) -> QuerySet[Account, tuple[int, int]]:
    return Account.objects.filter(pk__in=accounts).values_list("pk", "balance")
