"""The classic all-play-all for tables of two."""

from tournaments.formats.seating import Tables


def circle_rounds(players: int, rounds: int) -> list[Tables]:
    """The last player stays put, and the others, on a circle, pair off across it."""
    circle = players - 1
    return [
        [[circle, top]]
        + [[(top + step) % circle, (top - step) % circle] for step in range(1, players // 2)]
        for top in range(min(rounds, circle))
    ]
