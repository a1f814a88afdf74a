import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import benchmarks.history
from benchmarks.history import commands

CHECKOUT = Path(__file__).parents[2]

Figures = dict[str, str]
"""By what was measured."""


def main() -> None:
    parser = argparse.ArgumentParser(description=benchmarks.history.__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--scale", type=float, nargs="+", default=[0.1, 1], help="from 0.01 to 9")
    parser.add_argument("--commands", action="store_true", help="time these, and not the pages")
    parser.add_argument("--only", default="", help="just the rows whose names have this in them")
    parser.add_argument("--explain", action="store_true", help="show the plans of slow queries")
    options = parser.parse_args()
    if not all(0.01 <= scale <= 9 for scale in options.scale):
        parser.error("a scale must be from 0.01 to 9")

    columns: list[Figures] = []
    for scale in options.scale:
        club = _club(options.directory.absolute() / f"scale-{scale:g}", scale)
        if options.commands:
            columns.append(commands.measure(club, options.only))
        else:
            printed = _inside(club, "pages", options.only, *["explain"] * options.explain)
            columns.append(json.loads(printed))
    print("| |", " | ".join(f"Scale {scale:g}" for scale in options.scale), "|")
    print("|---" * (1 + len(columns)) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(column[name] for column in columns), "|")


def _club(directory: Path, scale: float) -> dict[str, str]:
    """The environment that names it. It is built first, unless it is there and up to date."""
    club = {name: value for name, value in os.environ.items() if not name.startswith("GORB_")}
    club |= {"GORB_DATA_DIR": str(directory), "GORB_LOG_LEVEL": "WARNING"}
    migrations = sorted(CHECKOUT.glob("*/migrations/0*.py"))
    schema = hashlib.sha256(b"".join(each.read_bytes() for each in migrations)).hexdigest()
    stamp = directory / "built-for"
    if stamp.exists() and stamp.read_text() == schema:
        return club
    if stamp.exists():
        shutil.rmtree(directory)
    elif directory.exists():
        sys.exit(f"{directory} is in the way, and is not this benchmark's.")
    directory.mkdir(parents=True)
    stamp.write_text("unfinished")
    began = time.monotonic()
    _inside(club, "build", str(scale))
    print(f"Built {directory} in {time.monotonic() - began:.0f} s", file=sys.stderr)
    stamp.write_text(schema)
    return club


def _inside(club: dict[str, str], *arguments: str) -> bytes:
    command = [sys.executable, "-m", "benchmarks.history.inside", *arguments]
    return subprocess.run(command, env=club, stdout=subprocess.PIPE, check=True).stdout


if __name__ == "__main__":
    main()
