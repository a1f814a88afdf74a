import json
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from gorbclub import simulation, verification
from tournaments.formats import FORMATS
from tournaments.formats.round_robin import RoundRobin
from tournaments.models import Tournament

MOST_PLAYERS = 2000
ROUNDS = 3


class Command(BaseCommand):
    help = "Play a short tournament of bots on a throwaway database, and check its books."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=list(FORMATS), default="swiss")
        parser.add_argument("--players", type=int, default=12, help="12 by default")
        parser.add_argument("--table-size", type=int, default=4, help="2 to 7; 4 by default")
        parser.add_argument(
            "--rounds",
            type=int,
            help=f"{ROUNDS} by default; in a round robin, enough for everybody to meet",
        )
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same play")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, players: int, seed: int, **options: Any) -> None:
        if connection.introspection.table_names():
            raise CommandError("A simulation needs a database of its own: run `gorbclub simulate`.")
        if not 0 <= players <= MOST_PLAYERS:
            raise CommandError(f"--players must be from 0 to {MOST_PLAYERS}.", returncode=2)
        terms = _terms(options)
        call_command("migrate", interactive=False, verbosity=0)
        report = simulation.report(simulation.play(players, seed, **terms))
        if found := list(verification.problems()):
            raise CommandError("The books do not agree:\n" + "\n".join(found))
        self.stdout.write(json.dumps(report) if options["json"] else _as_text(report))


def _terms(options: dict[str, Any]) -> dict[str, Any]:
    usual = None if options["format"] == RoundRobin.key else ROUNDS
    terms = {
        "format": options["format"],
        "table_size": options["table_size"],
        "round_count": usual if options["rounds"] is None else options["rounds"],
        "rotations": 1,
    }
    try:
        Tournament(**terms).clean_fields(exclude=["name", "starts_at", "pool"])
    except ValidationError as error:
        flags = {"table_size": "--table-size", "round_count": "--rounds"}
        faults = (f"{flags[name]}: {reason}" for name, (reason, *_) in error.message_dict.items())
        raise CommandError(" ".join(faults), returncode=2) from None
    return terms


def _as_text(report: dict[str, Any]) -> str:
    lines = []
    for number, tables in enumerate(report["rounds"], start=1):
        lines += [f"Round {number}", *(f"  {', '.join(names)}" for names in tables)]
    if not lines:
        lines.append("Too few players: the tournament was cancelled.")
    lines += ["Standings", *(f"{row['place']:4}  {row['player']}" for row in report["standings"])]
    return "\n".join(lines)
