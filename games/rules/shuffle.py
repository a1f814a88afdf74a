"""A deck follows from a seed alone, so a stored seed is enough to replay or share a deal."""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count

from games.rules.cards import DECK, Card


def shuffled(seed: bytes) -> tuple[Card, ...]:
    """Fisher-Yates, drawing from HMAC-SHA256(seed, counter)."""
    stream = _bytes_from(seed)
    cards = list(DECK)
    for last in range(len(cards) - 1, 0, -1):
        other = _below(last + 1, stream)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


def _bytes_from(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed, block.to_bytes(4, "big"), hashlib.sha256)


def _below(limit: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of `limit` would favour the low numbers.
    fair = 256 - 256 % limit
    return next(byte for byte in stream if byte < fair) % limit
