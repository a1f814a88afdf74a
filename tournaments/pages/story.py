"""The story of a finished tournament: its biggest bank, its gorbs, a climb and a clean sweep.

Each is told only if it happened, so the story may be empty. It is worked out when it is first asked
for, from the public state and with no lock, so the finish does no work for it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from django.urls import reverse

from accounts.models import Player
from games.models import Hand, Seat
from games.models.hands import HandQuerySet
from games.rules.hand import Win
from tournaments.pages.public_state import PublicState
from tournaments.results.standings import Standing, standings_in

MAX_GORBS = 3
MIN_CLIMB = 3
"""Places. In a large field a climb must also pass a fifth of the players."""
MIN_SWEEP = 3
"""Tables. Winning one or two is what any winner does."""


class Kind(StrEnum):
    BIGGEST_BANK = auto()
    GORB = auto()
    CLIMB = auto()
    SWEEP = auto()


@dataclass(frozen=True)
class Moment:
    kind: Kind
    player: Player
    round: int | None = None
    """The round of a hand, or the round after which a climb began. 0 is the seeding."""
    table_number: int | None = None
    table: str | None = None
    hand: int | None = None
    chips: int | None = None
    from_place: int | None = None
    to_place: int | None = None
    tables_won: int | None = None

    @property
    def replay_url(self) -> str | None:
        return reverse("replay", args=[self.table, self.hand]) if self.table else None


class Story(NamedTuple):
    moments: list[Moment]
    gorbs: int
    """How many there were, of which only the largest are among the moments."""


class _Win(NamedTuple):
    hand: int
    seat: int
    chips: int


def story_of(public: PublicState) -> Story:
    if not public.tournament.is_finished or public.tournament.is_imported:
        return Story([], 0)
    return public.memoized("story", lambda: _story(public))


def _story(public: PublicState) -> Story:
    hands = Hand.objects.shown().filter(
        table__match__round__tournament=public.tournament,
        table__match__is_ruled_void=False,
        table__is_void=False,
    )
    gorbs = _gorbs(public, hands)
    wins = [(Kind.BIGGEST_BANK, win) for win in _biggest_bank(hands)]
    wins += [(Kind.GORB, win) for win in gorbs[:MAX_GORBS]]
    return Story([*_hand_moments(public, wins), *_climb(public), *_sweep(public)], len(gorbs))


_COLUMNS = "seat_ids", "stacks", "result", "ante", "carried"


def _biggest_bank(hands: HandQuerySet) -> list[_Win]:
    """A bank of nothing but one hand's antes is no story, even if it was the biggest."""
    best, was_carried = None, False
    for hand in hands.by_largest_bank().only(*_COLUMNS).iterator(chunk_size=50):
        if best and hand.at_most <= best.chips:  # type: ignore[attr-defined]
            break
        if (won := hand.bank_won()) and (best is None or won[1] > best.chips):
            best, was_carried = _Win(hand.pk, *won), hand.carried > 0
    return [best] if best and was_carried else []


def _gorbs(public: PublicState, hands: HandQuerySet) -> list[_Win]:
    """Return them all, the largest first. The seats' totals say at which few tables to look."""
    seats = Seat.objects.filter(table__match__round__tournament=public.tournament, gorbs__gt=0)
    found = hands.filter(table__in=seats.values("table"), result__by=Win.GORB.value)
    wins = [_Win(hand.pk, *won) for hand in found.only(*_COLUMNS) if (won := hand.bank_won())]
    return sorted(wins, key=lambda win: (-win.chips, win.hand))


def _hand_moments(public: PublicState, wins: list[tuple[Kind, _Win]]) -> Iterator[Moment]:
    seats = Seat.objects.select_related("player").in_bulk([win.seat for _, win in wins])
    columns = "table__match__round__number", "table__match__number", "table__code", "number"
    rows = Hand.objects.filter(pk__in=[win.hand for _, win in wins]).values_list("pk", *columns)
    where = {pk: rest for pk, *rest in rows}
    for kind, win in wins:
        player = seats[win.seat].player
        entry = public.entry_of(player.pk)
        if not (entry and entry.is_disqualified):
            round_, table_number, table, hand = where[win.hand]
            yield Moment(kind, player, round_, table_number, table, hand, win.chips)


def _climb(public: PublicState) -> Iterator[Moment]:
    """Yield the player who gained most places, if they gained many and ended in the top half."""
    field = len(public.entries)
    after, before = _earlier_places(public)
    gains = [
        (before[row.entry.pk] - row.place, row)
        for row in public.standings
        if row.took_part and row.entry.pk in before and row.place <= field / 2
    ]
    gain, row = max(gains, key=lambda each: each[0], default=(0, None))
    if row and gain >= max(MIN_CLIMB, field / 5):
        yield Moment(
            Kind.CLIMB, row.entry.player, after, from_place=row.place + gain, to_place=row.place
        )


def _earlier_places(public: PublicState) -> tuple[int, dict[int, int]]:
    """Return a round, and the places after it: half-way through, or in a knockout the seeds.

    Only one round is ranked, since that takes a while in a large field. Somebody who had missed a
    round by then is left out, as coming late is no climb.
    """
    state = public.state
    if not public.tournament.has_points:
        return 0, public.drawn_bracket.seeds if public.drawn_bracket else {}
    half = sum(map(public.is_for_points, range(1, len(state.rounds) + 1))) // 2
    if not half:
        return 0, {}
    then = replace(state, rounds=state.rounds[:half], plan=None, is_over=False)
    rows = standings_in(replace(public.snapshot, state=then))
    return half, {
        row.entry.pk: row.place
        for row in rows
        if sum(not score.absent for score in row.scores) == half
    }


def _sweep(public: PublicState) -> Iterator[Moment]:
    """Yield the winner, if they were alone in first place at every table of every round."""
    winner = public.standings[0]
    rounds = len(public.state.rounds)
    if winner.took_part and len(winner.scores) == rounds >= MIN_SWEEP and _won_all(public, winner):
        yield Moment(Kind.SWEEP, winner.entry.player, tables_won=rounds)


def _won_all(public: PublicState, row: Standing) -> bool:
    # In duplicate a place at a table means nothing.
    if public.tournament.format_rules.shares_deals:
        return False
    matches = [public.match_of(row.entry.pk, score.round) for score in row.scores]
    return all(
        match
        and not (match.is_walkover or match.is_void)
        and [result.player for result in match.results if result.place == 1] == [row.entry.pk]
        for match in matches
    )
