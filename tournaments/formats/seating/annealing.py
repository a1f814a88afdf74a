"""Improves a draft by moving players between tables, the weightiest concern first.

It looks only at players who are in trouble, finds their best move, and sometimes makes it even
if it is a step back, which is what gets it out of dead ends.
"""

from collections.abc import Iterator, Sequence
from random import Random

from tournaments.formats.seating.costs import DISTANCE, PILE_UP, REPEAT, TOGETHER, TURN
from tournaments.formats.seating.draft import Draft, Move

SHARES = {TOGETHER: 0.4, REPEAT: 0.6, TURN: 0.15, PILE_UP: 0.05, DISTANCE: 0.2}
"""Each concern's part of the effort. The first is extra, as it is seldom needed."""
HOT, COLD = 0.4, 0.15
"""The size of a typical step back, in units of the concern, as its effort begins and ends."""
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
            # Ties go to the lesser concerns until that stops helping, and then to chance.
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
            break  # nobody is in this kind of trouble
        idle_sweeps += best == before
    for move in reversed(way_back):
        draft.make(move)


def _suspects(concern: int, draft: Draft, rng: Random) -> Iterator[list[Seat]]:
    """For each thing that may be wrong, in random order, the seats that could mend it."""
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
    # Neighbours in the standings first, and further afield only if that has led nowhere.
    here, reach = draft.table_of[round_][player], count // 4 << idle_sweeps // 2
    return tables[max(0, here - reach) : here + reach + 1]
