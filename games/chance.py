"""The one source of randomness for deals, draws and bots, so that a simulation can seed it."""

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
    """Make all randomness follow from `seed`. In a real club, this would give away every card."""
    global _source
    before, _source = _source, Random(seed)
    try:
        yield
    finally:
        _source = before
