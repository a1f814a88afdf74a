"""Arithmetic on the numbers below any order: a finite field, or a product of several."""

from dataclasses import dataclass
from functools import cache, reduce
from itertools import product

Square = list[list[int]]


@dataclass(frozen=True)
class Ring:
    plus: Square
    times: Square
    distinct: list[int]
    """Elements such that the difference of any two is invertible."""


@cache
def ring(order: int) -> Ring:
    """Return the product of one field for each prime in `order`, which must be at least 2."""
    fields, prime = [], 2
    while order > 1:
        power = 1
        while order % prime == 0:
            order, power = order // prime, power * prime
        if power > 1:
            fields.append(_field(prime, power))
        prime += 1
    return reduce(_product, fields)


def _field(prime: int, order: int) -> Ring:
    """Polynomials in x modulo `prime`, each written as the digits of a number in that base."""
    plus = [list(range(order))]
    for a in range(1, order):
        higher = plus[a // prime]
        plus.append([higher[b // prime] * prime + (a + b) % prime for b in range(order)])

    def powers_of_x(overflow: int) -> list[int]:
        """List the powers of x, if the first one too long to write equals `overflow`."""
        powers = [1]
        for _ in range(order - 1):
            carry, power = divmod(powers[-1] * prime, order)
            for _ in range(carry):
                power = plus[power][overflow]
            powers.append(power)
        return powers[1:]

    # It is a field if the powers of x run through everything but zero.
    powers = next(p for p in map(powers_of_x, range(1, order)) if len(set(p) - {0}) == order - 1)
    times = [[0] * order for _ in range(order)]
    for (i, a), (j, b) in product(enumerate(powers, start=1), repeat=2):
        times[a][b] = powers[(i + j - 1) % (order - 1)]
    return Ring(plus, times, list(range(order)))


def _product(left: Ring, right: Ring) -> Ring:
    width = len(right.plus)

    def paired(ours: Square, theirs: Square) -> Square:
        return [[a * width + b for a in row for b in other] for row in ours for other in theirs]

    return Ring(
        paired(left.plus, right.plus),
        paired(left.times, right.times),
        [a * width + b for a, b in zip(left.distinct, right.distinct, strict=False)],
    )
