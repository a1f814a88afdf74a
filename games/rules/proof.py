"""The proof that a deck follows from a seed fixed beforehand and from the players' randomness.

`games/assets/fairness/proof.js` does the same sums in the browser. All values are in hex.
"""

import hashlib
import hmac
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeGuard

from games.rules.cards import Card
from games.rules.shuffle import shuffled

SCHEME = "gorb-fair/1"
MAX_DEALS = 256
"""The most deals that one commitment can cover, which is more than the longest round has."""

_VALUE = re.compile("[0-9a-f]{64}")


class Flaw(StrEnum):
    SEED = "seed_mismatch"
    DECK = "deck_mismatch"

    @property
    def message(self) -> str:
        if self is Flaw.SEED:
            return "the server's seed does not match the commitment"
        return "the deck does not follow from the server's seed and the contributions"


def is_value(text: object) -> TypeGuard[str]:
    """Seeds, hashes and contributions are all 32 bytes, each with one spelling."""
    return isinstance(text, str) and _VALUE.fullmatch(text) is not None


def hashed(value: str, times: int) -> str:
    data = bytes.fromhex(value)
    for _ in range(times):
        data = hashlib.sha256(data).digest()
    return data.hex()


def mix_of(contributions: Iterable[str]) -> str:
    """Hash the contributions in sorted order, so the server cannot pick a deck by ordering them."""
    return hashlib.sha256(bytes.fromhex("".join(sorted(contributions)))).hexdigest()


def deck_seed(server_seed: str, mix: str) -> str:
    return hmac.digest(bytes.fromhex(server_seed), bytes.fromhex(mix), hashlib.sha256).hex()


@dataclass(frozen=True, slots=True)
class Proof:
    """A deal's proof. In duplicate it lists the whole round's contributions, at 68 bytes each."""

    commitment: str
    deal: int
    """Which of the commitment's deals this is, from 1. Each one's seed hashes to the last's."""
    server_seed: str
    contributions: tuple[str, ...]

    @classmethod
    def from_json(cls, data: object) -> "Proof":
        """Read a decoded proof, or raise ValueError saying what is wrong with it."""
        if not isinstance(data, dict):
            raise ValueError("proof must be a JSON object")
        if data.get("scheme") != SCHEME:
            raise ValueError(f'the proof\'s scheme must be "{SCHEME}"')
        deal, contributions = data.get("deal"), data.get("contributions")
        # Compared by value, since some writers spell 1 as 1.0.
        if deal is None or isinstance(deal, bool) or deal not in range(1, MAX_DEALS + 1):
            raise ValueError(f"the proof's deal must be a whole number from 1 to {MAX_DEALS}")
        if not isinstance(contributions, list):
            raise ValueError("the proof's contributions must be a list")
        return cls(
            _value(data.get("commitment"), "the proof's commitment"),
            int(deal),
            _value(data.get("server_seed"), "the proof's server_seed"),
            tuple(_value(each, "each contribution") for each in contributions),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "scheme": SCHEME,
            "commitment": self.commitment,
            "deal": self.deal,
            "server_seed": self.server_seed,
            "contributions": sorted(self.contributions),
        }

    def deck(self) -> tuple[Card, ...]:
        return shuffled(bytes.fromhex(deck_seed(self.server_seed, mix_of(self.contributions))))

    def flaw(self, deck: Sequence[Card]) -> Flaw | None:
        if hashed(self.server_seed, self.deal) != self.commitment:
            return Flaw.SEED
        return None if self.deck() == tuple(deck) else Flaw.DECK


def _value(text: object, what: str) -> str:
    if not is_value(text):
        raise ValueError(f"{what} must be 64 lower-case hex digits, not {text!r:.80}")
    return text
