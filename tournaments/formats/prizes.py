"""Splitting a prize pool, to the last chip."""

import re
from collections.abc import Sequence


def parse_shares(text: str) -> tuple[int, ...]:
    """Read percentages such as "50, 30, 20", or raise ValueError."""
    shares = tuple(int(part) for part in re.split(r"[\s,;/%]+", text) if part)
    if sum(shares) != 100 or min(shares) < 1 or list(shares) != sorted(shares, reverse=True):
        raise ValueError(f"{text!r} is not a list of falling percentages that add up to 100")
    return shares


def split_prizes(pool: int, shares: Sequence[int], players: int) -> list[int]:
    """The prizes from first place down.

    With fewer players than prizes, those left grow in proportion. Each is rounded down, and the
    odd chips go one each from the top.
    """
    shares = shares[:players]
    prizes = [pool * share // sum(shares) for share in shares]
    odd = pool - sum(prizes)
    return [prize + (place < odd) for place, prize in enumerate(prizes)]
