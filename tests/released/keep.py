"""`python -m tests.released.keep` keeps a club made by this version, for all later ones to open."""

import json
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import Server


def main():
    kept = Path(__file__).resolve().parent / version("gorbclub")
    if kept.exists():
        sys.exit(f"{kept} is there already, and what a release stored must never be changed.")
    with TemporaryDirectory() as directory:
        server = Server(Path(directory))
        facts = server.stage("released_scenes.club_in_mid_hand")
        server.run("verify")
        kept.mkdir()
        server.run("backup", kept / "club.gorb")
        (kept / "hands.jsonl").write_text(server.run("export_hands").stdout)
    (kept / "facts.json").write_text(json.dumps(facts, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main()
