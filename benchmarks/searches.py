"""Plays the expert's search and two textbook ones against greedy rivals, on the same deals.

All three draw their worlds from the same sampler, and all keep the trump here.
Run it from a checkout: `python -m benchmarks.searches --players 4`.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots import BOTS, Bot, bits, worlds
from games.bots.duel import Result, Score, play_deal
from games.rules.cards import Action, Call, Card, Suit
from games.rules.sight import SeatSight

SUIT_OF = {
    bit: bits.suit_mask(card.suit, Suit.CLUBS) for card, bit in bits.BITS[Suit.CLUBS].items()
}
EXPLORATION = 0.7


class State(NamedTuple):
    """A hand with all its cards open. The searcher is seat 0."""

    hands: tuple[int, ...]
    tricks: tuple[int, ...]
    turn: int
    played: int = 0
    led: int = 0
    best: int = 0
    taker: int = 0

    def moves(self) -> list[int]:
        held = self.hands[self.turn]
        legal = (held & self.led or held & bits.TRUMPS or held) if self.led else held
        cards = []
        while legal:
            cards.append(legal & -legal)
            legal &= legal - 1
        return cards

    def after(self, card: int) -> "State":
        hands, tricks, turn, played, led, best, taker = self
        hands, led = (*hands[:turn], hands[turn] ^ card, *hands[turn + 1 :]), led or SUIT_OF[card]
        if card & (led | bits.TRUMPS) > best:
            best, taker = card, turn
        if played + 1 < len(hands):
            return State(hands, tricks, (turn + 1) % len(hands), played + 1, led, best, taker)
        return State(hands, (*tricks[:taker], tricks[taker] + 1, *tricks[taker + 1 :]), taker)

    def is_over(self) -> bool:
        most = max(self.tricks)
        return not self.played and (most == 3 or most + 5 - sum(self.tricks) < 3)

    def share_of(self, seat: int) -> float:
        return float(self.tricks[seat] == 3) if 3 in self.tricks else 1 / len(self.hands)


def determinized(sight: SeatSight, rng: Random, seconds: float) -> Iterator[State]:
    """Worlds by their weight, until so much processor time is spent."""
    public, players = sight.public, len(sight.public.held)
    until = time.process_time() + seconds
    drawn = worlds.sample(sight, np.random.default_rng(rng.getrandbits(64)), 500)
    on_table = [bits.BITS[public.trump][play.card] for play in public.trick]
    tricks = public.tricks[sight.seat :] + public.tricks[: sight.seat]
    columns, bounds = drawn.hands.T.tolist(), drawn.weights.cumsum().tolist()
    while time.process_time() < until:
        hands = list(rng.choices(columns, cum_weights=bounds)[0])
        for seat, card in enumerate(on_table, players - len(on_table)):
            hands[seat] |= card
        state = State(tuple(hands), tricks, -len(on_table) % players)
        for card in on_table:
            state = state.after(card)
        yield state


def solved(state: State, low: float = 0, high: float = 1) -> float:
    """Seat 0's share under perfect play, with all the others against it. Alpha-beta."""
    if state.is_over():
        return state.share_of(0)
    for card in reversed(state.moves()):
        value = solved(state.after(card), low, high)
        low, high = (max(low, value), high) if state.turn == 0 else (low, min(high, value))
        if low >= high:
            break
    return low if state.turn == 0 else high


def perfect_information(states: Iterator[State], rng: Random) -> int:
    totals: dict[int, float] = {}
    for state in states:
        for card in state.moves():
            totals[card] = totals.get(card, 0) + solved(state.after(card))
    return max(totals, key=lambda card: totals[card])


@dataclass
class Node:
    visits: int = 0
    available: int = 0
    reward: float = 0
    children: dict[int, "Node"] = field(default_factory=dict)

    def urgency(self) -> float:
        return self.reward / self.visits + EXPLORATION * sqrt(log(self.available) / self.visits)


def information_set(states: Iterator[State], rng: Random) -> int:
    """Single-observer ISMCTS (Cowling, Powley and Whitehouse), with random play-outs."""
    root = Node()
    for state in states:
        node, path = root, []
        while not state.is_over() and (node.visits or node is root):
            options = {card: node.children.setdefault(card, Node()) for card in state.moves()}
            for option in options.values():
                option.available += 1
            untried = [card for card, option in options.items() if not option.visits]
            card = rng.choice(untried or [max(options, key=lambda c: options[c].urgency())])
            node = options[card]
            path.append((node, state.turn))
            state = state.after(card)
        while not state.is_over():
            state = state.after(rng.choice(state.moves()))
        for node, seat in path:
            node.visits += 1
            node.reward += state.share_of(seat)
    return Counter({card: node.visits for card, node in root.children.items()}).most_common()[0][0]


def searching(search: Callable[[Iterator[State], Random], int], seconds: float) -> Bot:
    def choose(sight: SeatSight, rng: Random) -> Action:
        chosen = search(determinized(sight, rng, seconds), rng)
        return next(card for card, bit in bits.BITS[sight.public.trump].items() if bit == chosen)

    return choose


def keeping(bot: Bot, times: list[float]) -> Bot:
    def choose(sight: SeatSight, rng: Random) -> Action:
        if not isinstance(sight.legal[0], Card):
            return Call.KEEP
        if len(sight.legal) == 1:
            return sight.legal[0]
        start = time.process_time()
        action = bot(sight, rng)
        times.append(1000 * (time.process_time() - start))
        return action

    return choose


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each textbook decision")
    options = parser.parse_args()
    searches = {
        "ours": BOTS["expert"],
        "ismcts": searching(information_set, options.seconds),
        "pimc": searching(perfect_information, options.seconds),
    }
    scores: dict[str, list[Score]] = {}
    for name, bot in searches.items():
        times: list[float] = []
        BOTS[name] = keeping(bot, times)
        deals = range(options.hands // options.players)
        scores[name] = [play_deal(name, "greedy", options.players, 0, number) for number in deals]
        pairs = zip(scores["ours"], scores[name], strict=True)
        gap = Result.of([Score(ours.antes - theirs.antes, 0) for ours, theirs in pairs])
        result = Result.of(scores[name])
        figures = {
            "edge": result.edge,
            "margin": result.margin,
            "behind_ours": gap.edge,
            "margin_of_that": gap.margin,
            "mean_ms": fmean(times),
        }
        rounded = {key: round(value, 3) for key, value in figures.items()}
        print(json.dumps({"search": name, **rounded}), flush=True)


if __name__ == "__main__":
    main()
