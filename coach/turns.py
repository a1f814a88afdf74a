"""One seat's turns in a finished hand, each as the player saw it then."""

from dataclasses import dataclass

from games.engine.live import sight_at
from games.models import Hand, Mover
from games.rules.cards import Action
from games.rules.hand import HandState
from games.rules.sight import SeatSight


@dataclass(frozen=True)
class Turn:
    step: int
    """How many moves had been made before it."""
    sight: SeatSight
    played: Action
    by_clock: bool

    @property
    def is_forced(self) -> bool:
        return len(self.sight.legal) == 1


def turns_of(hand: Hand, seat: int) -> list[Turn]:
    record, turns = hand.record(), []
    state = HandState.begin(record.deal)
    for step, (action, move) in enumerate(zip(record.actions, hand.moves, strict=True)):
        if state.turn == seat:
            sight = sight_at(hand.table, state, seat)
            turns.append(Turn(step, sight, action, move.mover == Mover.CLOCK))
        state = state.after(action)
    return turns
