"""`python -m tests.released.keep` keeps a club made by this version, for all later ones to open."""

import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import tests.support.django_setup  # noqa: F401
from tests.scenes import released_scenes
from tests.support.server import Server


def main():
    kept = Path(__file__).resolve().parent / version("gorbclub")
    if kept.exists():
        sys.exit(f"{kept} is there already, and what a release stored must never be changed.")
    keep_a_club(kept)
    keep_tables_in_play(kept / "in_play")


def keep_a_club(kept):
    with TemporaryDirectory() as directory:
        server = Server(Path(directory))
        facts = server.stage(released_scenes.club_in_mid_hand)
        server.run("verify")
        kept.mkdir()
        server.run("backup", kept / "club.gorb")
        (kept / "hands.jsonl").write_text(server.run("export_hands").stdout)
    _write_facts(kept, facts)


def keep_tables_in_play(kept):
    """As a backup, and as the data directory that an upgrade finds."""
    with TemporaryDirectory() as directory:
        server = Server(Path(directory))
        facts = server.stage(released_scenes.every_table_in_mid_hand)
        server.run("verify")
        kept.mkdir()
        shutil.make_archive(kept / "data", "xztar", server.data_dir)
        server.run("backup", kept / "club.gorb")
    _write_facts(kept, facts)


def _write_facts(kept, facts):
    (kept / "facts.json").write_text(json.dumps(facts, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main()
