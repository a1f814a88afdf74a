"""The test vector in the docs, and ways to falsify it."""

import json
import re

from tests.support.server import ROOT

PAGE = (ROOT / "docs/programs/fair-deals.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


VECTOR = json.loads(block("json"))


def with_proof(record=VECTOR, **changes):
    return record | {"proof": record["proof"] | changes}


def forgeries(record):
    """Each with the flaw that must be found. `record` has at least one contribution."""
    deck, proof = record["deck"], record["proof"]
    first, *others = proof["contributions"]
    return [
        (record | {"deck": [*deck[:-2], deck[-1], deck[-2]]}, "deck_mismatch"),
        (with_proof(record, server_seed=_nudged(proof["server_seed"])), "seed_mismatch"),
        (with_proof(record, commitment=_nudged(proof["commitment"])), "seed_mismatch"),
        (with_proof(record, deal=proof["deal"] + 1), "seed_mismatch"),
        (with_proof(record, contributions=[_nudged(first), *others]), "deck_mismatch"),
        (with_proof(record, contributions=others), "deck_mismatch"),
        (with_proof(record, contributions=[first, first, *others]), "deck_mismatch"),
    ]


def _nudged(value):
    return f"{int(value, 16) ^ 1:064x}"
