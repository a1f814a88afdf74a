from collections.abc import Iterator, Mapping
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, Objection, gettext_noop
from tournaments.formats.brackets import building
from tournaments.formats.brackets.bracket import Bracket, Node, Side
from tournaments.formats.brackets.course import Course
from tournaments.formats.ranking import Criterion, Merits
from tournaments.formats.state import Draw, Shape, TournamentState


class Knockout(Format):
    """Its plan is the bracket, fixed at the first draw."""

    key = "knockout"
    name = gettext_noop("Knockout")
    summary = gettext_noop(
        "The best at each table go on, and the rest are out. Seeds go by rating, and the top seeds"
        " get the smaller tables. A tie for the last place that goes on is played off in a"
        " shoot-out of one rotation, and then goes to the higher seed."
    )
    settings = frozenset({"advancing", "third_place", "no_larger"})

    def nodes(self, players: int, shape: Shape) -> list[Node]:
        return building.single(players, shape)

    def bracket(self, event: TournamentState) -> Bracket | None:
        if event.plan:
            return Bracket.from_json(event.plan)
        seeds = event.expected
        if len(seeds) < MIN_PLAYERS:
            return None
        return Bracket(self.nodes(len(seeds), event.shape), seeds).keeping_apart(event.apart)

    def draw(self, event: TournamentState, rng: Random) -> Draw | None:
        if course := self.course(event):
            order = [rank.player for rank in self.ranking(event)]
            return Draw(course.next_round(order, rng), course.fixing_next_round().to_json())
        return None

    def length(self, event: TournamentState) -> int:
        if (bracket := self.bracket(event)) is None:
            return 0
        if event.plan:
            return Course(bracket, event).last_round
        return max(node.round for node in bracket.nodes if node.side is not Side.SECOND_FINAL)

    def objections(self, shape: Shape) -> Iterator[Objection]:
        if shape.top >= shape.table_size:
            yield Objection(
                "advancing", gettext_noop("Fewer must go on than sit at a table, or nobody is out.")
            )
        if shape.third_place and shape.table_size > 2:
            yield Objection(
                "third_place",
                gettext_noop(
                    "This is for tables of two. A larger final decides third place itself."
                ),
            )

    def is_for_points(self, shape: Shape, round_number: int) -> bool:
        return False

    def merits(self, event: TournamentState) -> Mapping[Criterion, Merits]:
        return Course(Bracket.from_json(event.plan), event).merits() if event.plan else {}
