"""How many hands Swiss and duplicate each need to rank a stronger bot first.

One `greedy` bot plays a field of `random` ones, through the real rules and formats but with no
database. Each trial is one long event, whose standings are read after every round.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean

from games.bots import BOTS, Bot
from games.rules.cards import DECK, Action, Call, Card
from games.rules.hand import Deal, HandState
from games.rules.sight import SeatSight, seat_sight
from games.rules.table import Finish, places, plays_extra_hand, tricks_credited
from tournaments.formats import FORMATS
from tournaments.formats.state import FormatSettings, MatchState, Result, Seating, TournamentState

STRONG = 0
ANTE, STACK, ROTATIONS = 10, 500, 2
Deck = tuple[Card, ...]


def random_cards(sight: SeatSight, rng: Random) -> Action:
    """Changing trump at random loses so much that any format would soon notice."""
    return Call.KEEP if Call.KEEP in sight.legal else BOTS["random"](sight, rng)


def play_hand(deal: Deal, bots: list[Bot], rng: Random) -> HandState:
    hand = HandState.begin(deal)
    while hand.turn is not None:
        hand = hand.after(bots[hand.turn](seat_sight(hand, hand.turn), rng))
    return hand


def new_deck(rng: Random) -> Deck:
    return tuple(rng.sample(DECK, len(DECK)))


def play_table(seating: Seating, shared: list[Deck] | None, rng: Random) -> list[Result]:
    bots = [BOTS["greedy"] if player == STRONG else random_cards for player in seating.chairs]
    size, planned = len(bots), len(bots) * ROTATIONS
    hands: list[HandState] = []
    stacks, bank = (STACK,) * size, 0
    while len(hands) < planned or (not shared and plays_extra_hand(bank, len(hands) - planned)):
        deck = shared[len(hands)] if shared else new_deck(rng)
        hands.append(play_hand(Deal(len(hands) % size, ANTE, bank, stacks, deck), bots, rng))
        if not shared:
            stacks, bank = hands[-1].stacks, hands[-1].bank
    nets = [[hand.stacks[s] - hand.deal.stacks[s] for hand in hands] for s in range(size)]
    tricks = [sum(tricks_credited(hand)[s] for hand in hands) for s in range(size)]
    won = [sum(bool(h.outcome and h.outcome.winner == s) for h in hands) for s in range(size)]
    finish = places([Finish(sum(nets[s]), tricks[s]) for s in range(size)])
    return [
        Result(player, finish[s], chips=sum(nets[s]), hands_won=won[s], deals=nets[s])
        for s, player in enumerate(seating.chairs)
    ]


def trial(key: str, players: int, size: int, rounds: int, seed: int) -> list[tuple[int, bool]]:
    """After each round: the hands that the strong bot has played, and whether it leads."""
    rng, system, field = Random(f"{key} {seed}"), FORMATS[key], range(players)
    lots = {player: rng.getrandbits(48) for player in field}
    tournament_state = TournamentState(
        FormatSettings(size, round_count=rounds), field, frozenset(field), lots
    )
    hands, readings = 0, []
    for number in range(1, rounds + 1):
        draw = system.draw(tournament_state, rng)
        assert draw is not None
        shared = [new_deck(rng) for _ in range(size * ROTATIONS)] if system.shares_deals else None
        matches = [MatchState(number, t.number, play_table(t, shared, rng)) for t in draw.tables]
        tournament_state = replace(tournament_state, rounds=[*tournament_state.rounds, matches])
        hands += sum(len(r.deals) for m in matches for r in m.results if r.player == STRONG)
        readings.append((hands, system.ranking(tournament_state)[0].player == STRONG))
    return readings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=["swiss", "duplicate"])
    parser.add_argument("--players", type=int, default=16)
    parser.add_argument("--table-size", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    one = partial(trial, options.format, options.players, options.table_size, options.rounds)
    with ProcessPoolExecutor(options.processes) as pool:
        trials = list(pool.map(one, range(options.trials)))
    print("round  hands  ranked first")
    for number, readings in enumerate(zip(*trials, strict=True), start=1):
        hands, leads = (mean(column) for column in zip(*readings, strict=True))
        print(f"{number:5}  {hands:5.0f}  {leads:.1%}")


if __name__ == "__main__":
    main()
