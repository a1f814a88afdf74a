"""How many tables a headcount needs, and how big."""

from fractions import Fraction

from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS


def table_sizes(players: int, chosen: int) -> list[int]:
    """Sizes that seat everybody and differ by at most one, with the mean nearest to `chosen`."""
    if players < MIN_PLAYERS:
        return []
    possible = range(-(-players // MAX_PLAYERS), players // MIN_PLAYERS + 1)
    # Of two equally near, more tables: smaller ones play faster.
    tables = min(possible, key=lambda count: (abs(Fraction(players, count) - chosen), -count))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)
