"""How far a bracket has been played: who holds each chair, who plays next, and who got where."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from random import Random

from tournaments.formats.brackets.bracket import Bracket, Fixed, Node, Side, Source
from tournaments.formats.brackets.ties import settled_places
from tournaments.formats.ranking import Criterion, Merits
from tournaments.formats.scoring import table_points
from tournaments.formats.state import MatchState, Revision, Seating, TournamentState

# Scores for a last table. One that was played scores the share of it beaten, from 0 to 1.
_YET_TO_PLAY, _ABSENT = 2, -1


class BracketState:
    """A bracket combined with the tournament's results so far."""

    def __init__(self, bracket: Bracket, state: TournamentState) -> None:
        self.bracket = bracket
        self.seeds = {player: seed for seed, player in enumerate(bracket.seeds, start=1)}
        self._state = state
        self._matches = {(m.round, m.number): m for m in state.matches}
        self._places: dict[tuple[int, int], dict[int, int]] = {}
        self._holders = {Source.seed(seed): player for player, seed in self.seeds.items()}
        # A round that was voided, to be drawn again, fixes nothing.
        self._fixed = {f[:2]: f for f in bracket.fixed if f.drawn_in <= len(state.rounds)}
        for node in bracket.nodes:
            for place, player in enumerate(self.outcome(node), start=1):
                if player is not None:
                    self._holders[node.place(place)] = player

    def match(self, node: Node) -> MatchState | None:
        return self._matches.get((node.round, node.number))

    def places(self, node: Node) -> Mapping[int, int]:
        """Return each player's place, best first. It is empty until the table has finished."""
        if (places := self._places.get(node[:2])) is None:
            match = self.match(node)
            places = settled_places(match, self.seeds) if match and match.is_finished else {}
            self._places[node[:2]] = places
        return places

    def outcome(self, node: Node) -> Sequence[int | None]:
        """Return the table's players by place, with None for one who was absent."""
        if fixed := self._fixed.get((node.round, node.number)):
            return fixed.holders
        absent = self._absent_from(node)
        return [None if player in absent else player for player in self.places(node)]

    def fixed_in(self, round_: int, number: int) -> int | None:
        """Return the round that was first drawn from this table, if there is one."""
        fixed = self._fixed.get((round_, number))
        return fixed.drawn_in if fixed else None

    def fixing_next_round(self) -> Bracket:
        """Return the bracket to store with the next round, with its source tables fixed."""
        number, nodes = len(self._state.rounds) + 1, self.bracket.nodes
        feeding = {s[:2] for node in nodes if node.round == number for s in node.sources}
        fixed = [
            Fixed(node.round, node.number, number, self.outcome(node))
            for node in nodes
            if node[:2] in feeding and node[:2] not in self._fixed
        ]
        return replace(self.bracket, fixed=[*self._fixed.values(), *fixed])

    def holder(self, source: Source) -> int | None:
        """Return who has earned a chair: None while its source is playing, or if absent there."""
        return self._holders.get(source)

    def holders(self, node: Node) -> list[int]:
        held = [player for s in node.sources if (player := self.holder(s)) is not None]
        if node.side is not Side.SECOND_FINAL:
            return held
        if node.round <= len(self._state.rounds):  # it has been drawn, whatever was ruled since
            return list(dict.fromkeys(held))
        final = next(each for each in self.bracket.nodes if each.side is Side.FINAL)
        present = self.places(final).keys() - self._absent_from(final)
        held = [player for player in held if player in present]
        # A winner from the upper bracket holds two of its chairs, and has won outright.
        return held if len(held) == len(set(held)) > 1 and not self._state.is_over else []

    @cached_property
    def last_round(self) -> int:
        """The last round's number. A second final counts only once it is known to be needed."""
        nodes = self.bracket.nodes
        return max(n.round for n in nodes if n.side is not Side.SECOND_FINAL or self.holders(n))

    def next_round(self, ranking: Sequence[int], rng: Random) -> list[Seating]:
        """Seat the next round. Eliminated players, in `ranking` order, replace absentees."""
        number, free = len(self._state.rounds) + 1, set(self._state.available)
        reserves = self._reserves(ranking, number)
        seatings = []
        for node in (node for node in self.bracket.nodes if node.round == number):
            chairs = [player for player in self.holders(node) if player in free]
            free -= {*chairs}
            if node.side is not Side.SECOND_FINAL:
                room = len(node.sources) - len(chairs)
                chairs += islice((player for player in reserves if player in free), room)
                free -= {*chairs}
            if len(chairs) > node.advancing:
                rng.shuffle(chairs)
            else:
                chairs.sort(key=self.seeds.__getitem__)
            if chairs:
                seatings.append(Seating(node.number, chairs, node.advancing))
        return seatings

    def merits(self) -> dict[Criterion, Merits]:
        """Return how far each player got. A chair that they missed does not count."""
        reached = self._reached
        return {
            Criterion.STAGE: {
                player: node.round - Fraction(node.side is Side.THIRD_PLACE, 2)
                for player, node in reached.items()
            },
            Criterion.LAST_TABLE: {
                p: self._last_table_score(p, node) for p, node in reached.items()
            },
        }

    def furthest(self) -> dict[int, Node]:
        """Return the last table that each player reached, or else the last that they missed."""
        return dict(self._chairs) | self._reached

    def still_in(self) -> set[int]:
        """Return the players who are at a table or have a chair in a later round."""

        def has_yet_to_finish(player: int, node: Node) -> bool:
            if match := self.match(node):
                return not match.is_finished and player in match.players
            return node.round > len(self._state.rounds)

        found = {p for p, node in self.furthest().items() if has_yet_to_finish(p, node)}
        return found - self._state.disqualified

    def beaten(self) -> set[int]:
        """Return the players eliminated by play.

        They can be called up as reserves. Players who missed a round are left out, or missing one
        could be an advantage.
        """
        return {
            player
            for player, node in dict(self._chairs).items()
            if player in self.places(node) and player not in self._absent_from(node)
        }

    @cached_property
    def _chairs(self) -> list[tuple[int, Node]]:
        chairs = []
        # The match for third comes first in its round: one of its players may be called up.
        for node in sorted(self.bracket.nodes, key=lambda n: (n.round, -n.number)):
            match = self.match(node)
            chairs += [(p, node) for p in (*self.holders(node), *(match.players if match else ()))]
        return chairs

    @cached_property
    def _reached(self) -> dict[int, Node]:
        return {player: node for player, node in self._chairs if self._is_taken(player, node)}

    def _is_taken(self, player: int, node: Node) -> bool:
        """Whether the player took their chair at this table, or still can."""
        if self._state.revision is not Revision.FIRST and player in self._absent_from(node):
            return False
        match = self.match(node)
        return node.round > len(self._state.rounds) or bool(match and player in match.players)

    def _reserves(self, ranking: Sequence[int], round_number: int) -> list[int]:
        nodes = [node for node in self.bracket.nodes if node.round == round_number]
        for_third = (
            p for node in nodes if node.side is Side.THIRD_PLACE for p in self.holders(node)
        )
        reserves = self.beaten().union(for_third)
        return [player for player in ranking if player in reserves]

    def _last_table_score(self, player: int, node: Node) -> Fraction | int:
        places = self.places(node)
        if not places:
            return _YET_TO_PLAY
        if player in self._absent_from(node):  # only under the first revision
            return _ABSENT
        return table_points(places[player], [*places.values()], False) if len(places) > 1 else 1

    def _absent_from(self, node: Node) -> set[int | None]:
        match = self.match(node)
        return {result.player for result in match.results if result.absent} if match else set()
