"""The rules between hands: who deals, when a round ends, the closing split and places."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.rules.cards import Action, Call, Card, strength
from games.rules.hand import TRICKS_TO_WIN, HandState, Win
from games.rules.sight import SeatSight

MAX_EXTRA_HANDS = 3


@dataclass(frozen=True, slots=True)
class Rotation:
    """How far the deal has travelled round a table.

    It counts chairs and not hands, so a rotation stays whole when a player runs out of chips.
    """

    chairs: int
    first_dealer: int
    steps: int = -1
    """Chairs from the first dealer to the latest; -1 before the first hand."""

    @property
    def dealer(self) -> int:
        return (self.first_dealer + self.steps) % self.chairs

    def passed(self, dealt_in: Collection[int]) -> "Rotation":
        """The deal moved clockwise to the next chair that is dealt in."""
        ahead = min((chair - self.dealer - 1) % self.chairs for chair in dealt_in) + 1
        return Rotation(self.chairs, self.first_dealer, self.steps + ahead)

    def hands_left(self, rotations: int, dealt_in: Collection[int]) -> int:
        """Hands still to be dealt in `rotations` rotations, if nobody else drops out."""
        first, end = self.steps + 1, rotations * self.chairs
        next_steps = (
            first + (chair - self.first_dealer - first) % self.chairs for chair in dealt_in
        )
        return sum(len(range(step, end, self.chairs)) for step in next_steps)


def plays_extra_hand(carried: int, extra_hands_played: int) -> bool:
    """Whether a round whose rotations are done goes on, for a bank that nobody has won."""
    return carried > 0 and extra_hands_played < MAX_EXTRA_HANDS


def closing_split(bank: int, players: int, dealer: int) -> tuple[int, ...]:
    """Equal shares by seat; odd chips go one each, clockwise from the last dealer's left."""
    share, odd = divmod(bank, players)
    return tuple(share + ((seat - dealer - 1) % players < odd) for seat in range(players))


def share_to_join(carried: int, claimants: int) -> int:
    """What a newcomer pays to play for a carried bank: one claimant's share, rounded up."""
    return -(-carried // claimants)


def default_action(sight: SeatSight) -> Action:
    """What the clock does for a player who has run out of time."""
    cards = [action for action in sight.legal if isinstance(action, Card)]
    return min(cards, key=lambda card: strength(card, sight.public.trump), default=Call.KEEP)


def tricks_credited(hand: HandState) -> tuple[int, ...]:
    """Tricks as they count towards places, where a горб is worth three."""
    if hand.outcome and hand.outcome.by is Win.GORB:
        winner = hand.outcome.winner
        return tuple(TRICKS_TO_WIN * (seat == winner) for seat in range(hand.deal.players))
    return hand.tricks


def is_absent(decisions: int, made_for_them: int) -> bool:
    return made_for_them * 2 > decisions


@dataclass(frozen=True, slots=True)
class Finish:
    stack: int
    """Before the closing split."""
    tricks: int
    absent: bool = False


def places(finishes: Sequence[Finish]) -> tuple[int, ...]:
    """Places from 1. Level players share a place, and the next one is skipped."""
    merits = [(not finish.absent, finish.stack, finish.tricks) for finish in finishes]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
