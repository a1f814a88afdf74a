"""A bracket says, before anybody plays, where each table's players will come from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tournaments.formats.state import Plan


class Side(StrEnum):
    MAIN = "main"
    """The upper bracket, where there is a lower one."""
    LOWER = "lower"
    FINAL = "final"
    THIRD_PLACE = "third_place"
    SECOND_FINAL = "second_final"
    """Played only if the final was won from the lower bracket."""


class Source(NamedTuple):
    """Where a chair's player comes from: a place at an earlier table, or in round 0 a seed."""

    round: int
    number: int
    place: int

    @classmethod
    def seed(cls, seed: int) -> "Source":
        return cls(0, 0, seed)

    @property
    def is_seed(self) -> bool:
        return self.round == 0


class Node(NamedTuple):
    """One table of the bracket."""

    round: int
    number: int
    side: Side
    sources: Sequence[Source]
    advancing: int

    def place(self, place: int) -> Source:
        return Source(self.round, self.number, place)


class Fixed(NamedTuple):
    """A table's finishing order, as it stood when a later round was drawn from it."""

    round: int
    number: int
    drawn_in: int
    holders: Sequence[int | None]
    """The players by place, with None in the place of an absent player."""


@dataclass(frozen=True)
class Bracket:
    nodes: Sequence[Node]
    """Ordered by round, then by table."""
    seeds: Sequence[int]
    """The players, the top seed first."""
    fixed: Sequence[Fixed] = ()
    """A ruling can change these tables' results, but no longer who went on from them."""

    def after(self, rounds: int) -> "Bracket":
        """Return the same bracket, to be played after this many other rounds."""

        def later(source: Source) -> Source:
            return source if source.is_seed else source._replace(round=source.round + rounds)

        nodes = [
            node._replace(round=node.round + rounds, sources=[*map(later, node.sources)])
            for node in self.nodes
        ]
        return replace(self, nodes=nodes)

    def keeping_apart(self, pairs: Iterable[tuple[int, int]]) -> "Bracket":
        """Swap nearby seeds so that these pairs start at different tables, where possible."""
        seeds = list(self.seeds)
        table = {s.place - 1: node[:2] for node in self.nodes for s in node.sources if s.is_seed}
        seeded = {*seeds}
        pairs = [pair for pair in pairs if {*pair} <= seeded]
        chair_of = {player: chair for chair, player in enumerate(seeds)}

        def together() -> list[int]:
            chairs = ((chair_of[one], chair_of[other]) for one, other in pairs)
            return [max(both) for both in chairs if table[both[0]] == table[both[1]]]

        def swap(one: int, other: int) -> None:
            seeds[one], seeds[other] = seeds[other], seeds[one]
            chair_of[seeds[one]], chair_of[seeds[other]] = one, other

        for _ in pairs:
            clashes = together()
            swaps = [(abs(a - b), -b, a, b) for a in clashes for b in range(len(seeds))]
            for *_, one, other in sorted(swaps):
                swap(one, other)
                if len(together()) < len(clashes):
                    break
                swap(one, other)
        return replace(self, seeds=seeds)

    def to_json(self) -> Plan:
        nodes = [
            node._asdict() | {"side": node.side.value, "sources": [[*s] for s in node.sources]}
            for node in self.nodes
        ]
        return {
            "seeds": list(self.seeds),
            "nodes": nodes,
            "fixed": [each._asdict() for each in self.fixed],
        }

    @classmethod
    def from_json(cls, plan: Plan) -> "Bracket":
        nodes = [
            Node(**node | {"side": Side(node["side"]), "sources": _sources(node["sources"])})
            for node in plan["nodes"]
        ]
        return cls(nodes, plan["seeds"], [Fixed(**each) for each in plan["fixed"]])


def _sources(stored: list[list[int]]) -> list[Source]:
    return [Source(*each) for each in stored]
