import argparse
import json
from typing import Any

import uvloop

from benchmarks.load import club, cold, fan, idle, moves, pace, push, rest, soak, tournament


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        epilog="`events` and `desk` time large events and the desk. Each has its own --help.",
    )
    kinds = parser.add_subparsers(required=True)

    def add(module: Any) -> argparse.ArgumentParser:
        kind = kinds.add_parser(module.__name__.rpartition(".")[2], help=module.__doc__)
        kind.set_defaults(measure=module.measure)
        kind.add_argument(
            "--web",
            type=int,
            choices=[1, 2],
            default=0,
            help="this many web processes on PostgreSQL and Redis, in place of `gorbclub serve`",
        )
        kind.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
        return kind

    kind = add(moves)
    kind.add_argument("--tables", type=positive, default=50)
    kind.add_argument("--seconds", type=positive, default=5, help="of throughput")
    kind.add_argument(
        "--contribute", action="store_true", help="send randomness for each deal, as browsers do"
    )
    kind.add_argument(
        "--scatter",
        action="store_true",
        help="put a table's players on different web processes, as a proxy that does not route",
    )
    kind = add(rest)
    kind.add_argument("--tables", type=int, choices=[1, 2, 4], default=1)
    kind.add_argument("--seconds", type=positive, default=5)
    add(fan).add_argument("--spectators", type=positive, default=1000)
    kind = add(tournament)
    kind.add_argument("--players", type=positive, default=2000)
    kind.add_argument("--seconds", type=positive, default=30, help="of play at a human pace")
    kind.add_argument(
        "--pages",
        action="store_true",
        help="load a table's page and all its sockets, as browsers do",
    )
    kind.add_argument("--readers", type=int, default=0, help="who keep the event's page open")
    kind = add(push)
    kind.add_argument("--pushes", type=positive, default=200, help="besides the one that hangs")
    kind.add_argument("--rounds", type=positive, default=5, help="with pushes, and as many without")
    kind.add_argument("--answer-ms", type=int, default=100, help="the push service's delay")
    kind = add(soak)
    kind.add_argument("--tables", type=positive, default=20)
    kind.add_argument("--minutes", type=float, default=60)
    add(cold)
    kind = add(pace)
    kind.add_argument("--games", type=positive, default=2, help="for each way of playing")
    kind.add_argument("--level", choices=["random", "greedy", "expert"], default="greedy")
    add(idle).add_argument("--seconds", type=positive, default=30)

    options = vars(parser.parse_args())
    measure = options.pop("measure")
    with club.throwaway(options.pop("web"), options.pop("server")) as under_load:
        print(json.dumps(uvloop.run(measure(under_load, **options))))


main()
