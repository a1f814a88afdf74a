"""How often the coach marks a choice that does not deserve it, and whether luck averages out.

Greedy players, who make one move in five at random, play at tables of 2 to 7. Every legal choice of
every decision is judged as a review would, and then again on other and more deals.

    python -m benchmarks.coach [--hands 40] [--worlds 20000]
"""

import argparse
import time
from collections import Counter
from random import Random
from statistics import fmean, stdev

from coach import evaluation
from games.bots.simple import greedy, random
from games.rules.cards import DECK
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS, Deal, HandState
from games.rules.sight import SeatSight, seat_sight

ANTE = 10
LEAST = min(evaluation.MIN_SHARE_OF_BANK.values())


def turns(players: int, rng: Random) -> list[SeatSight]:
    """Seat 0's, in one hand."""
    deck = tuple(rng.sample(DECK, len(DECK)))
    hand = HandState.begin(Deal(rng.randrange(players), ANTE, 0, (500,) * players, deck))
    seen = []
    while hand.turn is not None:
        sight = seat_sight(hand, hand.turn)
        seen += [sight] * (hand.turn == 0)
        hand = hand.after((random if rng.random() < 0.2 else greedy)(sight, rng))
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=40, help="at each size of table")
    parser.add_argument("--worlds", type=int, default=20_000, help="for the second look")
    options, rng = parser.parse_args(), Random(1)
    tally: Counter[str] = Counter()
    seconds, cards = [], []
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for _ in range(options.hands):
            seen = turns(players, rng)
            cards += [evaluation.worth_of_cards(first) / ANTE for first in seen[:1]]
            for sight in (each for each in seen if len(each.legal) > 1):
                began = time.process_time()
                reviewed = evaluation.choices(sight, ANTE)
                seconds.append(time.process_time() - began)
                again = evaluation.choices(sight, ANTE, "check", options.worlds)
                losses = {each.action: each.shortfall / sight.public.stakes for each in again}
                for choice in reviewed:
                    loss, marked = losses[choice.action], choice.is_faulty
                    tally["choices"] += 1
                    tally["marked"] += marked
                    tally["marked, but loses under 1% of the bank"] += marked and loss < 0.01
                    tally["marked, but loses under 2% of the bank"] += marked and loss < 0.02
                    tally["marked, but loses under 3% of the bank"] += marked and loss < LEAST
                    tally["loses over 5% of the bank"] += loss > 0.05
                    tally["loses over 5% of the bank, unmarked"] += loss > 0.05 and not marked
    print(f"decisions: {len(seconds)}, {1000 * fmean(seconds):.0f} ms of CPU each")
    for name, number in tally.items():
        print(f"{name}: {number}")
    margin = 2 * stdev(cards) / len(cards) ** 0.5
    print(f"the cards dealt: {fmean(cards):+.2f} ± {margin:.2f} antes a hand")


if __name__ == "__main__":
    main()
