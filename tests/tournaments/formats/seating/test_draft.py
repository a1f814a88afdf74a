from random import Random

import pytest

from tournaments.formats.seating.costs import Costs
from tournaments.formats.seating.draft import Draft


@pytest.mark.parametrize("by_standing", [False, True])
@pytest.mark.parametrize("sizes", [[5, 4, 4], [4, 4, 3], [3, 2, 2, 2], [2, 1, 1], [3, 3]], ids=str)
def test_a_move_costs_what_it_was_said_to(sizes, by_standing):
    rng, players = Random(0), range(sum(sizes))

    def new_draft():
        return Draft(Costs(players, sizes, [[[0, 1, 2], [3, 99]]], [(0, 3)], by_standing))

    draft = new_draft()
    floor = draft.costs.floor(3)
    for _ in range(3):
        draft.add_round([[] for _ in sizes], sizes, rng.sample(players, len(players)))
    for _ in range(200):
        target = rng.randrange(len(sizes))
        if move := draft.best_move(rng.randrange(3), rng.choice(players), [target], 0, rng):
            undo = draft.make(move)
            if rng.random() < 0.3:
                draft.make(undo)
        recount = new_draft()
        for tables in draft.rounds:
            recount.add_round(tables, [len(table) for table in tables], [])
        assert floor <= draft.cost == recount.cost
