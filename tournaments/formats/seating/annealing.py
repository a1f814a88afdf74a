"""Improves a seating by simulated annealing, one concern at a time, the most important first.

It looks only at players who add to that concern's cost, and finds their best move. It sometimes
makes that move even if the cost rises, which gets it out of dead ends.
"""

from collections.abc import Iterator, Sequence
from random import Random

from tournaments.formats.seating.costs import DISTANCE, PILE_UP, REPEAT, TOGETHER, TURN
from tournaments.formats.seating.draft import Draft, Move

SHARES = {TOGETHER: 0.4, REPEAT: 0.6, TURN: 0.15, PILE_UP: 0.05, DISTANCE: 0.2}
"""Each concern's share of the effort. The first is on top of the total, as it is seldom needed."""
HOT, COLD = 0.4, 0.15
"""The typical rise in cost that is accepted at the start and at the end, in the concern's units."""
WIDTH = 64
"""How many players to consider swapping with, in a field that has more."""

Seat = tuple[int, int]
"""A round and a player."""


def anneal(draft: Draft, floor: int, effort: int, rng: Random) -> None:
    """Leave the draft at the cheapest seating found. A unit of effort is one swap considered."""
    if len(draft.costs.sizes) > 1:
        for concern, share in SHARES.items():
            _anneal_for(concern, draft, floor, int(effort * share), rng)


def _anneal_for(concern: int, draft: Draft, floor: int, effort: int, rng: Random) -> None:
    seats = max(draft.costs.sizes)
    best, spent, idle_sweeps = draft.cost, 0, 0
    way_back: list[Move] = []
    while spent < effort and best - floor >= concern:
        before, swept = best, spent
        for choices in _suspects(concern, draft, rng):
            heat = int(concern * (HOT + (COLD - HOT) * spent / effort))
            # The lesser concerns break ties until that stops helping, and then chance does.
            blur = heat if idle_sweeps else 0
            moves = []
            for round_, player in choices:
                targets = _targets(draft, round_, player, idle_sweeps, rng)
                spent += (len(targets) + 2) * seats
                if move := draft.best_move(round_, player, targets, blur, rng):
                    moves.append(move)
            if moves and min(moves).cost <= heat * rng.expovariate(1):
                way_back.append(draft.make(min(moves)))
                spent += 5 * seats
                if draft.cost < best:
                    best = draft.cost
                    way_back.clear()
            if spent >= effort or best - floor < concern:
                break
        if spent == swept:
            break  # no player adds to this concern's cost
        idle_sweeps += best == before
    for move in reversed(way_back):
        draft.make(move)


def _suspects(concern: int, draft: Draft, rng: Random) -> Iterator[list[Seat]]:
    """For each possible flaw, in random order, yield the seats whose move could mend it."""
    costs = draft.costs
    if concern in (TOGETHER, REPEAT, PILE_UP):
        pairs = list(costs.clashes & costs.apart if concern == TOGETHER else costs.clashes)
        rng.shuffle(pairs)
        for one, other in pairs:
            if (one, other) in costs.clashes:
                together = [r for r, at in enumerate(draft.table_of) if at[one] == at[other]]
                if together:
                    round_ = rng.choice(together)
                    yield [(round_, one), (round_, other)]
    elif concern == TURN or costs.by_standing:
        seats = [
            (round_, player)
            for round_, tables in enumerate(draft.rounds)
            for table in tables
            if concern == DISTANCE or len(table) == costs.odd_size
            for player in table
        ]
        rng.shuffle(seats)
        yield from ([seat] for seat in seats)


def _targets(
    draft: Draft, round_: int, player: int, idle_sweeps: int, rng: Random
) -> Sequence[int]:
    tables = range(len(draft.costs.sizes))
    count = WIDTH // max(draft.costs.sizes)
    if len(draft.costs.turns) <= WIDTH or len(tables) <= count:
        return tables
    if not draft.costs.by_standing:
        return rng.sample(tables, count)
    # Try neighbours in the standings first, and widen the range only if that fails.
    here, reach = draft.table_of[round_][player], count // 4 << idle_sweeps // 2
    return tables[max(0, here - reach) : here + reach + 1]
