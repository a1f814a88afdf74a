"""A bracket under construction."""

from collections import Counter
from collections.abc import Sequence

from tournaments.formats.brackets.bracket import Node, Side, Source

_ORDER_IN_A_ROUND = (Side.FINAL, Side.SECOND_FINAL, Side.MAIN, Side.LOWER, Side.THIRD_PLACE)


class Draft:
    """Collects tables, and assumes that the higher seed wins so as to balance later rounds."""

    def __init__(self, players: int) -> None:
        self.seeds = [Source.seed(seed) for seed in range(1, players + 1)]
        self.expected = {source: source.place for source in self.seeds}
        self._nodes: list[Node] = []

    def add(self, round_: int, side: Side, sources: Sequence[Source], top: int) -> list[Source]:
        """Add a table, and return its places from first to last."""
        sources = sorted(sources, key=self.expected.__getitem__)
        node = Node(round_, len(self._nodes), side, sources, min(top, len(sources) - 1))
        self._nodes.append(node)
        places = [node.place(place) for place in range(1, len(sources) + 1)]
        self.expected |= zip(places, [self.expected[each] for each in sources], strict=True)
        return places

    def nodes(self) -> list[Node]:
        """Return the tables, renumbered from 1 with no gap where byes left a round empty."""
        rounds = sorted({node.round for node in self._nodes})
        in_order = sorted(self._nodes, key=lambda n: (n.round, _ORDER_IN_A_ROUND.index(n.side)))
        tables: Counter[int] = Counter()
        renamed = {(0, 0): (0, 0)}
        for node in in_order:
            tables[node.round] += 1
            renamed[node.round, node.number] = rounds.index(node.round) + 1, tables[node.round]
        return [
            Node(
                *renamed[node.round, node.number],
                node.side,
                [Source(*renamed[s.round, s.number], s.place) for s in node.sources],
                node.advancing,
            )
            for node in in_order
        ]
