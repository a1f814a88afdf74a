"""Lays out the tables of a bracket, for any number of players and any table size."""

from collections.abc import Sequence

from games.rules.hand import MAX_PLAYERS
from tournaments.formats.brackets import heads_up
from tournaments.formats.brackets.bracket import Node, Side, Source
from tournaments.formats.brackets.draft import Draft
from tournaments.formats.seating.sizes import table_sizes
from tournaments.formats.state import FormatSettings


def single(players: int, settings: FormatSettings) -> list[Node]:
    """Return the tables of a knockout."""
    draft = Draft(players)
    if settings.table_size == 2:
        heads_up.single(draft, settings.third_place)
        return draft.nodes()
    left, round_ = draft.seeds, 1
    while not _fit_one_table(left, settings):
        left, _ = _play(draft, round_, Side.MAIN, left, settings)
        round_ += 1
    draft.add(round_, Side.FINAL, left, top=1)
    return draft.nodes()


def double(players: int, settings: FormatSettings) -> list[Node]:
    """Return the tables of a double knockout."""
    draft = Draft(players)
    is_heads_up = settings.table_size == 2
    round_, upper, lower = (
        heads_up.double(draft) if is_heads_up else _both_brackets(draft, settings)
    )
    winner, *_ = draft.add(round_ + 1, Side.FINAL, upper + lower, top=1)
    draft.add(round_ + 2, Side.SECOND_FINAL, [*upper, winner], top=1)
    return draft.nodes()


def _both_brackets(
    draft: Draft, settings: FormatSettings
) -> tuple[int, list[Source], list[Source]]:
    upper, lower = draft.seeds, list[Source]()
    round_, upper_is_done = 0, False
    while not upper_is_done or len(lower) > settings.top:
        round_ += 1
        if len(lower) > settings.top:
            lower, _ = _play(draft, round_, Side.LOWER, lower, settings)
        if not upper_is_done:
            upper_is_done = _fit_one_table(upper, settings)
            upper, dropped = _play(draft, round_, Side.MAIN, upper, settings)
            lower += dropped
    return round_, upper, lower


def _fit_one_table(sources: Sequence[Source], settings: FormatSettings) -> bool:
    return len(table_sizes(len(sources), settings.table_size, settings.no_larger)) == 1


def _play(
    draft: Draft, round_: int, side: Side, sources: Sequence[Source], settings: FormatSettings
) -> tuple[list[Source], list[Source]]:
    """Add a round's tables, and return the places that go on and those that do not."""
    sizes = sorted(table_sizes(len(sources), settings.table_size, settings.no_larger))
    going_on, beaten = list[Source](), list[Source]()
    for table in _snake(sorted(sources, key=draft.expected.__getitem__), sizes):
        places, top = (
            draft.add(round_, side, table, settings.top),
            min(settings.top, len(table) - 1),
        )
        going_on += places[:top]
        beaten += places[top:]
    return going_on, beaten


def _snake(sources: Sequence[Source], sizes: Sequence[int]) -> list[list[Source]]:
    """Deal the sources to the tables, best first, back and forth, avoiding instant rematches."""
    tables: list[list[Source]] = [[] for _ in sizes]
    dealt = iter(sources)
    for chair in range(max(sizes)):
        unfilled = [table for table, size in zip(tables, sizes, strict=True) if size > chair]
        if chair % 2:
            unfilled.reverse()
        while unfilled:
            source = next(dealt)
            # The player came from a table of at most seven, so if any table avoids a rematch, one
            # of the next seven does.
            nearest = range(min(len(unfilled), MAX_PLAYERS))
            unfilled.pop(min(nearest, key=lambda at: _just_met(source, unfilled[at]))).append(
                source
            )
    return tables


def _just_met(source: Source, table: Sequence[Source]) -> int:
    return 0 if source.is_seed else sum(other[:2] == source[:2] for other in table)
