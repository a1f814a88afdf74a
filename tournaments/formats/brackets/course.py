"""How far a bracket has been played: who holds each chair, who sits next, and who got where."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from tournaments.formats.brackets.bracket import Bracket, Node, Side, Source
from tournaments.formats.brackets.ties import settled_places
from tournaments.formats.event import Event, Meeting, Seating
from tournaments.formats.ranking import Criterion, Merits
from tournaments.formats.scoring import table_points

# Beside the share of the table beaten, which runs from 0 to 1.
_YET_TO_PLAY, _ABSENT, _NEVER_SAT = 2, -1, -2


class Course:
    def __init__(self, bracket: Bracket, event: Event) -> None:
        self.bracket = bracket
        self.seeds = {player: seed for seed, player in enumerate(bracket.seeds, start=1)}
        self._event = event
        self._meetings = {(m.round, m.number): m for m in event.meetings}
        self._holders = {Source.seed(seed): player for player, seed in self.seeds.items()}
        for node in bracket.nodes:
            absent = self._absent_from(node)
            for place, player in enumerate(self.places(node), start=1):
                if not (player in absent and place <= node.advancing):
                    self._holders[node.place(place)] = player

    def meeting(self, node: Node) -> Meeting | None:
        return self._meetings.get((node.round, node.number))

    def places(self, node: Node) -> dict[int, int]:
        """By player, best first. Empty until the table has finished."""
        meeting = self.meeting(node)
        return settled_places(meeting, self.seeds) if meeting and meeting.is_finished else {}

    def holder(self, source: Source) -> int | None:
        """Who has earned a chair. Nobody has while its table plays, nor if they were absent."""
        return self._holders.get(source)

    def holders(self, node: Node) -> list[int]:
        held = [player for s in node.sources if (player := self.holder(s)) is not None]
        if node.side is not Side.SECOND_FINAL:
            return held
        final = next(each for each in self.bracket.nodes if each.side is Side.FINAL)
        present = self.places(final).keys() - self._absent_from(final)
        held = [player for player in held if player in present]
        # A winner from the upper bracket holds two of its chairs, and has won outright.
        return held if len(held) == len(set(held)) > 1 else []

    @property
    def last_round(self) -> int:
        """A second final counts only once it is known to be needed."""
        nodes = self.bracket.nodes
        return max(n.round for n in nodes if n.side is not Side.SECOND_FINAL or self.holders(n))

    def next_round(self, ranking: Sequence[int], rng: Random) -> list[Seating]:
        """A chair whose holder cannot come goes to the best, in `ranking`, of those eliminated."""
        number, free = len(self._event.rounds) + 1, set(self._event.available)
        reserves = self._reserves(ranking, number)
        seatings = []
        for node in (node for node in self.bracket.nodes if node.round == number):
            chairs = [player for player in self.holders(node) if player in free]
            free -= {*chairs}
            if node.side is not Side.SECOND_FINAL:
                room = len(node.sources) - len(chairs)
                chairs += [player for player in reserves if player in free][:room]
                free -= {*chairs}
            if len(chairs) > node.advancing:
                rng.shuffle(chairs)
            else:
                chairs.sort(key=self.seeds.__getitem__)
            if chairs:
                seatings.append(Seating(node.number, chairs, node.advancing))
        return seatings

    def merits(self) -> dict[Criterion, Merits]:
        furthest = self.furthest()
        return {
            Criterion.STAGE: {
                player: node.round - Fraction(node.side is Side.THIRD_PLACE, 2)
                for player, node in furthest.items()
            },
            Criterion.LAST_TABLE: {p: self._showing(p, node) for p, node in furthest.items()},
        }

    def furthest(self) -> dict[int, Node]:
        """The last table at which each player sat, or earned a chair."""
        found: dict[int, Node] = {}
        # The match for third comes first in its round: one of its players may be called up.
        for node in sorted(self.bracket.nodes, key=lambda n: (n.round, -n.number)):
            meeting = self.meeting(node)
            found |= dict.fromkeys(
                [*self.holders(node), *(meeting.players if meeting else ())], node
            )
        return found

    def _reserves(self, ranking: Sequence[int], round_number: int) -> list[int]:
        """Those who were beaten at a table. Missing a round must not be a way past it."""
        furthest = self.furthest()
        beaten = {
            player
            for player, node in furthest.items()
            if (node.side is Side.THIRD_PLACE and node.round == round_number)
            or (node.round < round_number and self._showing(player, node) >= 0)
        }
        return [player for player in ranking if player in beaten]

    def _showing(self, player: int, node: Node) -> Fraction | int:
        meeting, places = self.meeting(node), self.places(node)
        if node.round <= len(self._event.rounds) and not (meeting and player in meeting.players):
            return _NEVER_SAT
        if not places:
            return _YET_TO_PLAY
        if player in self._absent_from(node):
            return _ABSENT
        return table_points(places[player], [*places.values()], False) if len(places) > 1 else 1

    def _absent_from(self, node: Node) -> set[int | None]:
        meeting = self.meeting(node)
        return {result.player for result in meeting.results if result.absent} if meeting else set()
