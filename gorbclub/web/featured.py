"""Which table the "now playing" page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.models import Player
from games.engine import attendance
from games.models import Hand, Seat, Table

STALLED_AFTER = timedelta(seconds=45)
MIN_SHOWN = timedelta(seconds=60)
CLEAR_LEAD = 15
"""How much more `interest` a table needs to replace the one that is shown."""
REVIEW_INTERVAL = timedelta(seconds=2)


@dataclass(frozen=True)
class Candidate:
    table_id: int
    people: int = 0
    """How many are really playing, which leaves out bots and anybody away or sitting out."""
    spectators: int = 0
    carried_antes: int = 0
    is_last_round: bool = False
    is_top_table: bool = False
    is_stalled: bool = False

    @property
    def interest(self) -> int:
        """A score in which one person outweighs everything else, so people come before bots."""
        return (
            (100 + 10 * self.people if self.people else 0)
            + min(4 * self.spectators, 20)
            + min(2 * self.carried_antes, 30)
            + 20 * self.is_last_round
            + 15 * self.is_top_table
        )


class FeaturedTable:
    """Remembers the table shown, so that all the viewers of a web process watch together."""

    def __init__(self) -> None:
        self._table_id: int | None = None
        self._moved_at = self._reviewed_at = datetime.min.replace(tzinfo=UTC)

    def table_id(self) -> int | None:
        """The featured table, if any. It is chosen at most once in each `REVIEW_INTERVAL`."""
        now = timezone.now()
        since_review = abs(now - self._reviewed_at)
        if since_review < REVIEW_INTERVAL:
            return self._table_id
        # If nobody has watched lately, a switch interrupts nobody, so choose the best table.
        shown_id = self._table_id if since_review < MIN_SHOWN else None
        may_leave = now - self._moved_at >= MIN_SHOWN and _is_between_hands(shown_id)
        self._table_id = choose(candidates(now), shown_id, may_leave)
        self._reviewed_at = now
        if self._table_id != shown_id:
            self._moved_at = now
        return self._table_id


_featured_table = FeaturedTable()


def table_id() -> int | None:
    return _featured_table.table_id()


def table_code() -> str | None:
    if (pk := table_id()) is None:
        return None
    return Table.objects.filter(pk=pk).values_list("code", flat=True).first()


def choose(tables: Sequence[Candidate], shown_id: int | None, may_leave: bool) -> int | None:
    """Keep the table shown unless it has ended or stalled, or is clearly beaten and `may_leave`."""
    if not tables:
        return None
    best = max(tables, key=lambda each: (not each.is_stalled, each.interest, -each.table_id))
    shown = next((each for each in tables if each.table_id == shown_id), None)
    if shown is None or (shown.is_stalled and not best.is_stalled):
        return best.table_id
    is_beaten = best.interest >= shown.interest + CLEAR_LEAD
    return best.table_id if may_leave and is_beaten else shown.table_id


def candidates(now: datetime) -> list[Candidate]:
    """Every public table in play, in two queries."""
    latest_hand = Hand.objects.filter(table=OuterRef("pk")).order_by("-number")[:1]
    is_playing = Q(
        seats__left_at=None,
        seats__sat_out_at=None,
        seats__player__kind=Player.Kind.MEMBER,
        seats__timeouts_in_a_row__lt=Seat.TIMEOUTS_UNTIL_AWAY,
    )
    rows = list(
        Table.objects.filter(is_listed=True, closed_at=None, idle_since=None)
        .exclude(Q(kind=Table.Kind.PRACTICE) | Q(keeps_in_step=True))
        .values("pk", "ante", "paused_at", "deserted_at", "turn_started_at")
        .annotate(
            people=Count("seats", filter=is_playing),
            carried=Subquery(latest_hand.values("carried")),
            number=F("match__number"),
            round=F("match__round__number"),
            rounds=F("match__round__tournament__rounds_planned"),
        )
        .filter(carried__isnull=False)
    )
    audiences = attendance.audiences([row["pk"] for row in rows])
    return [
        Candidate(
            row["pk"],
            people=row["people"],
            spectators=audiences[row["pk"]].watching,
            carried_antes=row["carried"] // row["ante"],
            is_last_round=row["round"] is not None and row["round"] == row["rounds"],
            # The first round is drawn by lot. After it, the leaders sit at table 1.
            is_top_table=row["number"] == 1 and row["round"] > 1,
            is_stalled=bool(row["paused_at"] or row["deserted_at"])
            or now - (row["turn_started_at"] or now) >= STALLED_AFTER,
        )
        for row in rows
    ]


def _is_between_hands(table_id: int | None) -> bool:
    """A hand with no move yet counts too, or a short pause between hands would be missed."""
    hand = Hand.objects.filter(table=table_id).order_by("number").last()
    return hand is None or bool(hand.finished_at) or not hand.log
