"""The set hands, and how they go on from the learner's moves. The real rules decide everything.

The cards are chosen so that each idea comes up in turn, whichever legal card the learner plays.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.rules.cards import DECK, Action, Call, parse_action
from games.rules.hand import Deal, HandState
from games.rules.house import HouseRules

LEARNER = 0
ANTE = 10


@dataclass(frozen=True)
class SetHand:
    dealer: int
    carried: int
    stacks: tuple[int, ...]
    cards: tuple[str, ...]
    """Each seat's cards. An opponent plays the first of theirs that is legal."""
    stock: str
    """The card that names trump, and the one that a change would turn up."""
    asks_learner: bool = False
    """Until changing trump has been explained, a hand begins with trump already kept."""

    def deal(self, rules: HouseRules) -> Deal:
        first = self.dealer + 1
        in_order = [each.split() for each in (*self.cards[first:], *self.cards[:first])]
        names = [
            *(name for row in zip(*in_order, strict=True) for name in row),
            *self.stock.split(),
        ]
        by_name = {str(card): card for card in DECK}
        top = [by_name.pop(name) for name in names]
        return Deal(self.dealer, ANTE, self.carried, self.stacks, (*top, *by_name.values()), rules)

    def positions(self, rules: HouseRules, moves: Sequence[Action]) -> list[HandState]:
        """Return each position from the learner's last move to their next turn, or to the end.

        Raises `IllegalActionError` if the rules forbid one of the `moves`.
        """
        state = HandState.begin(self.deal(rules))
        while state.to_ask and not self.asks_learner:
            state = state.after(Call.KEEP)
        found = list(self._until_the_learners_turn(state))
        for move in moves:
            found = list(self._until_the_learners_turn(found[-1].after(move)))
        return found

    def _until_the_learners_turn(self, state: HandState) -> Iterator[HandState]:
        yield state
        while state.turn not in (LEARNER, None):
            wishes = (Call.KEEP, *map(parse_action, self.cards[state.turn].split()))
            state = state.after(next(each for each in wishes if each in state.legal))
            yield state


# Each seat takes one of the first three tricks, and the hand always ends with a tie at two. So the
# bank is carried under any house rules.
TRICKS = SetHand(
    dealer=0,
    carried=0,
    stacks=(500, 500, 500),
    cards=("9S 7C JC 6H AH", "KS 10C 8D 6S QC", "7S AC AD 9D 10D"),
    stock="9H 8S",
)
GORB = SetHand(
    dealer=1,
    carried=30,
    stacks=(490, 490, 490),
    cards=("AS KS QS 8H 7D", "9S JH 10C AD 6C", "7S KH QC 9D 8C"),
    stock="10S 6H",
)
# The learner wins however they play, so a change of trump shows its price and nothing else.
CHANGE = SetHand(
    dealer=2,
    carried=0,
    stacks=(540, 480, 480),
    cards=("AS KS AC 7H JD", "8S QS 9C KH 10H", "6S 10S JC 8C AH"),
    stock="9D 8H",
    asks_learner=True,
)
SET_HANDS = (TRICKS, GORB, CHANGE)
