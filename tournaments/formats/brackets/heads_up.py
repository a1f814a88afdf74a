"""The classic brackets for tables of two, padded with byes to a power of two."""

from collections.abc import Sequence

from tournaments.formats.brackets.bracket import Side, Source
from tournaments.formats.brackets.draft import Draft

Line = Source | None


def single(draft: Draft, third_place: bool) -> None:
    lines, round_ = _lines(draft), 1
    losers: list[Line] = []
    while len(lines) > 2:
        lines, losers = _play(draft, round_, Side.MAIN, lines)
        round_ += 1
    _play(draft, round_, Side.FINAL, lines)
    if third_place:
        _play(draft, round_, Side.THIRD_PLACE, losers)


def double(draft: Draft) -> tuple[int, list[Source], list[Source]]:
    """Add both brackets. Return the last round used, and the finalist from each."""
    upper, lower = _play(draft, 1, Side.MAIN, _lines(draft))
    upper_round = lower_round = 1
    while len(upper) > 1:
        upper_round += 1
        upper, dropped = _play(draft, upper_round, Side.MAIN, upper)
        lower, _ = _play(draft, lower_round + 1, Side.LOWER, lower)
        if upper_round % 2 == 0:  # cross over, to delay rematches
            dropped.reverse()
        met = [line for pair in zip(dropped, lower, strict=True) for line in pair]
        lower_round += 2
        lower, _ = _play(draft, lower_round, Side.LOWER, met)
    return lower_round, [line for line in upper if line], [line for line in lower if line]


def _lines(draft: Draft) -> list[Line]:
    """Order the seeds so that 1 and 2 can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [0]
    while len(order) < len(draft.seeds):
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    return [draft.seeds[seed] if seed < len(draft.seeds) else None for seed in order]


def _play(
    draft: Draft, round_: int, side: Side, lines: Sequence[Line]
) -> tuple[list[Line], list[Line]]:
    winners: list[Line] = []
    losers: list[Line] = []
    for one, other in zip(lines[::2], lines[1::2], strict=True):
        places = draft.add(round_, side, [one, other], 1) if one and other else [one or other, None]
        winners.append(places[0])
        losers.append(places[1])
    return winners, losers
