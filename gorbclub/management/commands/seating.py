import json
from argparse import ArgumentParser
from collections.abc import Iterator
from math import comb
from random import Random
from typing import Any

from django.core.management import BaseCommand

from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS
from gorbclub.management.base import check_range
from tournaments.formats.seating import Tables, meetings, repeats
from tournaments.formats.seating.planning import plan_meetings
from tournaments.formats.seating.sizes import table_sizes

# These keep any plan to a few seconds. A smaller field may have more rounds.
MAX_FIELD = 2_000
MAX_ROUNDS = 63
MAX_ROUNDS_IN_SMALL_FIELD = 200
SMALL_FIELD = 128


class Command(BaseCommand):
    help = "Plan rounds in which everybody meets as many others as possible."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument(
            "--table-size",
            type=int,
            required=True,
            metavar="K",
            help=f"{MIN_PLAYERS} to {MAX_PLAYERS}; tables come as near it as the headcount allows",
        )
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--no-larger", action="store_true", help="no table above that size")
        parser.add_argument("--seed", type=int, default=0, help="another seed gives another plan")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")

    def handle(
        self,
        *args: Any,
        players: int,
        table_size: int,
        rounds: int,
        no_larger: bool,
        seed: int,
        as_json: bool,
        **options: Any,
    ) -> None:
        max_rounds = MAX_ROUNDS_IN_SMALL_FIELD if players <= SMALL_FIELD else MAX_ROUNDS
        check_range("--players", players, MIN_PLAYERS, MAX_FIELD)
        check_range("--table-size", table_size, MIN_PLAYERS, MAX_PLAYERS)
        check_range(f"For {players} players, --rounds", rounds, 1, max_rounds)

        sizes = table_sizes(players, table_size, no_larger)
        seated = plan_meetings(range(players), sizes, rounds, [], [], Random(seed))
        plan = [sorted(sorted(table) for table in tables) for tables in seated]
        if as_json:
            self.stdout.write(json.dumps({"rounds": plan, "repeats": repeats(plan)}))
        else:
            self.stdout.write("\n".join(_lines(plan, players)))


def _lines(plan: list[Tables], players: int) -> Iterator[str]:
    width = len(str(players - 1))
    for round_, tables in enumerate(plan, start=1):
        yield f"Round {round_}"
        for number, table in enumerate(tables, start=1):
            seats = " ".join(f"{player:>{width}}" for player in table)
            yield f"  Table {number:>{len(str(len(tables)))}}:  {seats}"
    yield ""
    yield f"Pairs that meet: {len(meetings(plan))} of {comb(players, 2)}."
    yield f"Repeat meetings: {repeats(plan)}."
