"""Measures seating, for docs/developers/measurements.md: `python benchmarks/seating.py`.

Times are the process's CPU time, so that other work on the machine does not count.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from random import Random
from statistics import median
from time import process_time

from tournaments.formats.seating import Tables, repeats
from tournaments.formats.seating.by_standing import seat_by_standing
from tournaments.formats.seating.costs import REPEAT, Costs
from tournaments.formats.seating.exact import cheapest_round
from tournaments.formats.seating.planning import plan_meetings
from tournaments.formats.seating.sizes import table_sizes

# Players, table size, rounds.
OPTIMA = [
    (15, 3, 7),
    (16, 4, 5),
    (20, 4, 5),
    (25, 5, 6),
    (28, 4, 7),
    (32, 4, 8),
    (28, 4, 9),
    (32, 4, 10),
]
OTHER_PLANS = [(13, 4, 5), (24, 4, 6), (30, 5, 6), (21, 3, 10), (400, 7, 63), (1000, 7, 63)]
SWISS = [(64, 4, 6), (64, 7, 6), (1000, 2, 10), (1000, 4, 10), (1000, 7, 10)]
SWISS_CHECKED = [(13, 4, 6), (14, 4, 6), (15, 3, 8), (16, 4, 5), (20, 2, 19)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="ten times as many for the optima")
    seeds = parser.parse_args().seeds

    heading("Round robin", "Seeds", "Repeats", "Median", "Slowest")
    for shape in OPTIMA:
        measure_plan(*shape, 10 * seeds)
    for shape in OTHER_PLANS:
        measure_plan(*shape, seeds)
    heading("Swiss", "Seeds", "Repeats in the event", "Median last round", "Slowest last round")
    for shape in SWISS:
        measure_swiss(*shape, seeds)
    heading("Swiss", "Rounds seated", "With more repeats than an exhaustive search")
    for shape in SWISS_CHECKED:
        check_swiss(*shape, 4 * seeds)


def measure_plan(players: int, size: int, rounds: int, seeds: int) -> None:
    sizes, found, times = table_sizes(players, size), [], []
    for seed in range(seeds):
        start = process_time()
        plan = plan_meetings(range(players), sizes, rounds, [], [], Random(seed))
        times.append(process_time() - start)
        found.append(repeats(plan))
    row(f"{players} × {size} × {rounds}", seeds, span(found), *timings(times))


def measure_swiss(players: int, size: int, rounds: int, seeds: int) -> None:
    found, times = [], []
    for seed in range(seeds):
        *_, (_, played, seconds) = swiss_event(players, size, rounds, Random(seed))
        found.append(repeats(played))
        times.append(seconds)
    row(f"{players} × {size} × {rounds}", seeds, span(found), *timings(times))


def check_swiss(players: int, size: int, rounds: int, seeds: int) -> None:
    sizes, missed = table_sizes(players, size), 0
    for seed in range(seeds):
        for ranked, played, _ in swiss_event(players, size, rounds, Random(seed)):
            costs = Costs(ranked, sizes, played[:-1], [])
            fewest = sum(map(costs.of_table, cheapest_round(costs, sizes))) // REPEAT
            missed += repeats(played) - repeats(played[:-1]) > fewest
    row(f"{players} × {size} × {rounds}", seeds * rounds, missed)


def swiss_event(
    players: int, size: int, rounds: int, rng: Random
) -> Iterator[tuple[list[int], list[Tables], float]]:
    """For each round: the standings before it, the rounds so far, and the time to seat it."""
    sizes, points = table_sizes(players, size), [0.0] * players
    played: list[Tables] = []
    for _ in range(rounds):
        ranked = sorted(range(players), key=lambda player: -points[player])
        start = process_time()
        played = [*played, seat_by_standing(ranked, sizes, played, [], rng)]
        yield ranked, played, process_time() - start
        for table in played[-1]:
            for beaten, player in enumerate(table):  # chairs are shuffled, so this is pure luck
                points[player] += beaten / (len(table) - 1)


def span(counts: list[int]) -> str:
    return "–".join(map(str, sorted({min(counts), max(counts)})))


def timings(seconds: list[float]) -> list[str]:
    return [f"{1000 * figure:,.0f} ms" for figure in (median(seconds), max(seconds))]


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
