"""Round robin: rounds planned ahead, so that everybody meets as many others as possible."""

from collections.abc import Collection, Iterator, Sequence
from math import comb
from random import Random

from tournaments.formats.seating import Tables
from tournaments.formats.seating.annealing import anneal
from tournaments.formats.seating.costs import REPEAT, Costs
from tournaments.formats.seating.designs.casting import cast
from tournaments.formats.seating.designs.longest import longest_design
from tournaments.formats.seating.draft import Draft

EFFORT_PER_SEAT = 2_500
SHORT_TOURNAMENT_ROUNDS = 6
"""Most tournaments are no longer than this, and their plans should come without a wait."""
SHORT_EFFORT = 200_000
LONG_EFFORT = 1_200_000
SHORT_DESIGN_STEPS = 4_000
LONG_DESIGN_STEPS = 200_000
TRIES_TO_SPARE = 16
"""Each try starts a new draft, which succeeds far more often than a longer search from one."""
LARGE_FIELD_PLAYERS = 64
"""Above this a draft takes long to make, so the first one with the fewest repeats is used."""


def plan_meetings(
    players: Sequence[int],
    sizes: Sequence[int],
    rounds: int,
    earlier: Sequence[Tables],
    apart: Collection[tuple[int, int]],
    rng: Random,
    planned: Sequence[Tables] = (),
) -> list[Tables]:
    """Plan the `rounds` rounds that follow `earlier`, each with its larger tables first.

    In order of importance: pairs in `apart` are kept apart, repeat meetings are fewest, turns at
    the odd-sized table are even, and so are the repeats. When the field has changed, pass what was
    left of the old plan as `planned`, since mending it often beats starting afresh.
    """
    if not players or rounds < 1:
        return [[] for _ in range(rounds)]
    sizes = sorted(sizes, reverse=True)
    costs = Costs(players, sizes, earlier, apart)
    floor = costs.floor(rounds)
    number = {player: index for index, player in enumerate(players)}
    old_plan = [[[number[p] for p in table if p in number] for table in r] for r in planned]

    drafts = []
    for outline in _outlines(costs, rounds, old_plan, bool(earlier), rng):
        drafts.append(_fill(outline, Costs(players, sizes, earlier, apart), rounds, rng))
        if drafts[-1].cost - floor < REPEAT and len(players) > LARGE_FIELD_PLAYERS:
            break
    effort = min(
        SHORT_EFFORT if rounds <= SHORT_TOURNAMENT_ROUNDS else LONG_EFFORT,
        EFFORT_PER_SEAT * len(players) * rounds,
    )
    # Half of the effort is shared among the drafts, and the best one gets the rest.
    for draft in sorted(drafts, key=lambda draft: draft.cost):
        anneal(draft, floor, effort // (2 * len(drafts)), rng)
        if draft.cost == floor:
            break
    best = min(drafts, key=lambda draft: draft.cost)
    anneal(best, floor, effort // 2, rng)
    in_all = len(earlier) + rounds
    if max(best.costs.turns) == in_all > 2:
        # Somebody has the odd-sized table in every round. Spare them if that costs no repeat. This
        # search can miss, as it sometimes does for 13 players at tables of three over four rounds.
        for _ in range(TRIES_TO_SPARE):
            limited = Costs(players, sizes, earlier, apart)
            limited.turn_limit = in_all - 1
            sparing = _fill([], limited, rounds, rng)
            anneal(sparing, floor, min(effort, SHORT_EFFORT) // 2, rng)
            if sparing.cost // REPEAT <= best.cost // REPEAT:
                best = sparing
                break
    return [
        [
            [players[index] for index in rng.sample(table, len(table))]
            for table in sorted(tables, key=len, reverse=True)
        ]
        for tables in best.rounds
    ]


def _outlines(
    costs: Costs, rounds: int, old_plan: list[Tables], under_way: bool, rng: Random
) -> Iterator[list[Tables]]:
    """Yield plans to start from. They may lack rounds, and seat too few players or too many."""
    if old_plan:
        yield old_plan
    if not under_way:
        players, tables = len(costs.turns), len(costs.sizes)
        # With mixed table sizes, try a design for slightly more players and one for slightly fewer.
        shapes = [(tables, size) for size in dict.fromkeys(costs.sizes) if size > 1]
        if costs.sizes[-1] == 2 and players == 2 * tables + 1:
            shapes[-1] = (tables + 1, 2)  # whoever would have the bye makes the table of three
        steps = SHORT_DESIGN_STEPS if rounds <= SHORT_TOURNAMENT_ROUNDS else LONG_DESIGN_STEPS
        for count, size in shapes:
            design = longest_design(count, size, rounds, steps, rng)
            complete = len(design) * count * comb(size, 2) == comb(count * size, 2)
            if len(design) > 1:
                outline = cast(design, players, costs.apart, rng)
                while complete and len(outline) < rounds:
                    outline += cast(design, players, costs.apart, rng)
                yield outline
    yield []


def _fill(outline: list[Tables], costs: Costs, rounds: int, rng: Random) -> Draft:
    """Cut the outline to the table sizes, and seat whoever it leaves out."""
    draft, sizes = Draft(costs), costs.sizes
    for round_ in range(rounds):
        given = outline[round_] if round_ < len(outline) else []
        given = sorted(rng.sample(given, len(given)), key=len, reverse=True) + [[]] * len(sizes)
        tables = [table[:size] for table, size in zip(given, sizes, strict=False)]
        seated = {player for table in tables for player in table}
        queue = [player for player in range(len(costs.turns)) if player not in seated]
        rng.shuffle(queue)
        draft.add_round(tables, sizes, queue)
    return draft
