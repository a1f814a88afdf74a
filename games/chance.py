"""The one source of luck for deals, lots and bots, so that a simulation can replay from a seed."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

_source: Random = SystemRandom()


def source() -> Random:
    return _source


def new_seed() -> str:
    return _source.randbytes(32).hex()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Never in a real club: whoever knew the seed would know every card."""
    global _source
    before, _source = _source, Random(seed)
    try:
        yield
    finally:
        _source = before
