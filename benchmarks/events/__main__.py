import argparse
import json
import os
import re
import sys
from collections.abc import Iterator

import django

import benchmarks.events
from benchmarks.events.stopwatch import Figure, LiveTable, Stopwatch
from benchmarks.load.club import note, throwaway

FORMATS: dict[str, dict[str, object]] = {
    "swiss": {"format": "swiss", "round_count": 4},
    "swiss-playoff": {"format": "swiss-playoff", "round_count": 3, "playoff_size": 8},
    "round-robin": {"format": "round-robin", "round_count": 4},
    "duplicate": {"format": "duplicate", "round_count": 4},
    "knockout": {"format": "knockout", "round_count": None},
    "double-knockout": {"format": "double-knockout", "round_count": None, "table_size": 2},
    "real-cards": {"format": "swiss", "round_count": 4, "is_in_person": True},
}
SIZES = [16, 160, 1600]
LONGEST_MOVE_MS = 100

Results = dict[str, dict[str, dict[int, Figure]]]
"""By what was measured, the format and the number of entrants."""


def entrants(text: str) -> int:
    if int(text) < SIZES[0]:
        raise argparse.ArgumentTypeError(f"must be at least {SIZES[0]}")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench events", description=benchmarks.events.__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--sizes", nargs="+", type=entrants, default=SIZES)
    parser.add_argument(
        "--only",
        type=re.compile,
        default="",
        help="time just the rows that match this pattern; the actions before them still happen",
    )
    parser.add_argument("--web", type=int, choices=[1, 2], default=0, help="as for `moves`")
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    options = parser.parse_args()

    results: Results = {}
    failures: list[str] = []
    with throwaway(options.web, options.server) as club:
        [table] = club.stage("tables", count=1, turn_seconds=600)
        # This process sets the scenes, through the same database.
        os.environ.update(club.cluster.server.env, DJANGO_SETTINGS_MODULE="gorbclub.settings")
        os.environ["GORB_LOG_LEVEL"] = "WARNING"
        django.setup()
        from benchmarks.events import evening, staging

        note("Signing members up…")
        people = staging.people(max(options.sizes))
        club.start()
        with LiveTable(club.ports[0], table["path"], table["sessions"]) as live:
            for size in options.sizes:
                for name in options.formats:
                    note(f"\n{name}, {size} entrants")
                    watch = Stopwatch(club.ports[0], live, options.only)
                    # Crowds take half a minute, and come to the first format only.
                    event = evening.Evening(watch, people, size, FORMATS[name])
                    event.hold(with_crowds=name == options.formats[0])
                    failures += watch.failures
                    for row, figure in watch.figures.items():
                        results.setdefault(row, {}).setdefault(name, {})[size] = figure
        club.verify(live.moves)
    print(*_table(results, options.sizes), sep="\n")
    print(json.dumps(_summary(results)))
    if failures:
        sys.exit("\n".join(failures))


def _table(results: Results, sizes: list[int]) -> Iterator[str]:
    """Each cell is the worst of the formats: its time, and the longest move, in milliseconds."""
    yield "| | " + " | ".join(map(str, sizes)) + " |"
    yield "|---" * (1 + len(sizes)) + "|"
    for row, by_format in results.items():
        columns = ([each[size] for each in by_format.values() if size in each] for size in sizes)
        cells = (
            f"{max(f.ms for f in some)} / {max(f.move_ms for f in some)}" if some else ""
            for some in columns
        )
        yield f"| {row} | {' | '.join(cells)} |"


def _summary(results: Results) -> dict[str, object]:
    flat = {
        f"{row}, {name}, {size}": figure
        for row, by_format in results.items()
        for name, by_size in by_format.items()
        for size, figure in by_size.items()
    }
    return {
        "measured": len(flat),
        "longest_move_ms": max((figure.move_ms for figure in flat.values()), default=0),
        "held_a_move": {row: f.move_ms for row, f in flat.items() if f.move_ms > LONGEST_MOVE_MS},
    }


if __name__ == "__main__":
    main()
