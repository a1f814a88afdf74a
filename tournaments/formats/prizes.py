"""Splitting a prize pool, to the last chip."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import floor


def parse_shares(text: str) -> tuple[int, ...]:
    """Read percentages such as "50, 30, 20", or raise ValueError."""
    shares = tuple(int(part) for part in re.split(r"[\s,;/%]+", text) if part)
    if sum(shares) != 100 or min(shares) < 1 or list(shares) != sorted(shares, reverse=True):
        raise ValueError(f"{text!r} is not a list of falling percentages that add up to 100")
    return shares


def split_prizes(pool: int, shares: Sequence[int], places: Sequence[int]) -> list[int]:
    """A prize for each of `places`, which come in the order of the standings.

    Players who share a place share the prizes of the places that they cover. With fewer players
    than prizes, the prizes left grow in proportion. Each prize is rounded down, and the odd chips
    go one each from the top of the standings.
    """
    shares = shares[: len(places)]
    exact = [Fraction(0)] * len(places)
    for place in set(places[: len(shares)]):
        first, level = places.index(place), places.count(place)
        each = Fraction(pool * sum(shares[first : first + level]), sum(shares) * level)
        exact[first : first + level] = [each] * level
    odd = pool - sum(map(floor, exact))
    return [floor(prize) + (index < odd) for index, prize in enumerate(exact)]
