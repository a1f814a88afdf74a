"""Duplicate: every table plays the same deals, and holders of the same cards are compared."""

from collections import Counter
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, gettext_noop
from tournaments.formats.scoring import Points, points_by_deal
from tournaments.formats.seating import Tables
from tournaments.formats.seating.by_standing import seat_by_standing
from tournaments.formats.state import Draw, TournamentState

MIN_TABLES = 3
"""With two tables, each player would be compared with only one other holder of their cards."""


class Duplicate(Format):
    key = "duplicate"
    name = gettext_noop("Duplicate")
    gist = gettext_noop("Every table plays the same deals, so luck counts for less.")
    summary = gettext_noop(
        "Every table plays the same deals, and the bank and stacks start afresh each time. Each "
        "deal compares you with those who held your cards at the other tables: the most chips "
        "score 1 point and the fewest 0, with even steps between. Bots fill empty chairs and are "
        "not ranked. In tie-breaks, chips count against the average of those with your cards, and "
        "hands won do not count."
    )
    settings = frozenset({"round_count", "late_entry_rounds"})
    hints = {
        "table_size": gettext_noop(
            "There are at least three tables, all of this size, and bots fill the empty chairs."
        )
    }
    shares_deals = True
    has_set_length = True

    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        players, size = state.to_seat, state.format_settings.table_size
        if len(players) < MIN_PLAYERS:
            return None
        tables = tables_for(len(players), size)
        each, fuller = divmod(len(players), tables)
        # Seating by standing would give the leaders harder tables than the players that they are
        # compared with.
        rng.shuffle(players)
        sizes = [each + (table < fuller) for table in range(tables)]
        seated = seat_by_standing(players, sizes, state.seatings, state.apart, rng)
        return Draw.of(_with_empty_chairs(seated, size))

    def points(self, state: TournamentState) -> Points:
        return {key: each for r in state.rounds for key, each in points_by_deal(r).items()}


def tables_for(players: int, size: int) -> int:
    return max(MIN_TABLES, -(-players // size))


def _with_empty_chairs(tables: Tables, size: int) -> list[list[int | None]]:
    """Spread the empty chairs over the positions, so that bots hold each hand equally often."""
    left_empty: Counter[int] = Counter()
    filled = []
    for table in tables:
        empty = sorted(range(size), key=left_empty.__getitem__)[: size - len(table)]
        left_empty.update(empty)
        players = iter(table)
        filled.append([None if chair in empty else next(players) for chair in range(size)])
    return filled
