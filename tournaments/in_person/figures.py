"""What people write down at the end of a match, and the places that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from django.utils.translation import gettext as _

from core.errors import Refusal
from games.rules.table import Finish, places
from tournaments.formats.state import Result

MAX_COUNT = 999


@dataclass(frozen=True)
class Line:
    """One chair's figures. Once normalized, it has a stack or a place but not both."""

    stack: int | None = None
    place: int | None = None
    absent: bool = False
    tricks: int | None = None
    hands_won: int = 0

    def normalized(self, by_stacks: bool, handed_out: int) -> "Line":
        if not by_stacks:
            return Line(place=None if self.absent else self.place, absent=self.absent)
        is_untouched = self.absent and self.stack is None  # they never played
        return replace(self, stack=handed_out if is_untouched else self.stack, place=None)


@dataclass(frozen=True)
class Figures:
    """A table's result, given either as final stacks or as places."""

    lines: tuple[Line, ...]
    bank: int | None = None
    """The chips left in the bank, before any split. None if only places are given."""

    @classmethod
    def of(cls, lines: Iterable[Line], bank: int | None, handed_out: int) -> Self:
        """Build figures without the values that do not count, so equal results are equal."""
        return cls(tuple(line.normalized(bank is not None, handed_out) for line in lines), bank)

    @classmethod
    def from_json(cls, lines: Sequence[Mapping[str, Any]], bank: int | None) -> Self:
        return cls(tuple(Line(**line) for line in lines), bank)

    @classmethod
    def from_results(cls, results: Sequence[Result], handed_out: int) -> Self:
        """Build figures from stored results.

        They are stacks, unless no chips or tricks were recorded or the places do not follow from
        them.
        """
        has_tricks = any(each.tricks for each in results)
        lines = [
            Line(
                handed_out + r.chips,
                r.place,
                r.absent,
                r.tricks if has_tricks else None,
                r.hands_won,
            )
            for r in results
        ]
        by_stacks = cls.of(lines, -sum(each.chips for each in results), handed_out)
        has_figures = has_tricks or any(each.chips for each in results)
        if has_figures and by_stacks.places == tuple(each.place for each in results):
            return by_stacks
        return cls.of(lines, None, handed_out)

    def lines_as_json(self) -> list[dict[str, Any]]:
        return [asdict(line) for line in self.lines]

    @property
    def has_stacks(self) -> bool:
        return self.bank is not None

    @property
    def places(self) -> tuple[int, ...]:
        """Each chair's place, by the same rule as at an online table.

        Places that were entered give only the order, so 1, 1, 2 becomes 1, 1, 3.
        """
        if self.has_stacks:
            return places([Finish(n.stack or 0, n.tricks or 0, n.absent) for n in self.lines])
        return places([Finish(-(n.place or 0), 0, n.absent) for n in self.lines])

    def results(self, handed_out: int) -> list[dict[str, Any]]:
        """Return each chair's result, under the keys that a placing and a ruling both use."""
        return [
            {
                "place": place,
                "absent": line.absent,
                "chips": 0 if line.stack is None else line.stack - handed_out,
                "tricks": line.tricks or 0,
                "hands_won": line.hands_won,
            }
            for place, line in zip(self.places, self.lines, strict=True)
        ]

    def check(self, chairs: int, handed_out: int) -> None:
        """Refuse figures that a table of `chairs`, each with `handed_out` chips, cannot end on."""
        if len(self.lines) != chairs:
            raise Refusal("wrong_chairs", _("Give a line for every player at the table."))
        if self.bank is None:
            self._check_places()
        else:
            self._check_stacks(self.bank, chairs * handed_out)
            self._check_tricks()

    def _check_places(self) -> None:
        allowed = range(1, len(self.lines) + 1)
        if any(not line.absent and line.place not in allowed for line in self.lines):
            message = _("Give everybody who played a place from 1 to %(last)d.")
            raise Refusal("bad_places", message % {"last": len(self.lines)})

    def _check_stacks(self, bank: int, expected: int) -> None:
        stacks = [line.stack for line in self.lines if line.stack is not None]
        if len(stacks) < len(self.lines) or min(bank, *stacks) < 0:
            raise Refusal("bad_stacks", _("Give everybody who played a stack, even if it is 0."))
        if (total := bank + sum(stacks)) != expected:
            message = _(
                "The stacks and the bank come to %(total)d, but %(expected)d were handed out:"
                " a difference of %(gap)d. Count again."
            )
            numbers = {"total": total, "expected": expected, "gap": abs(total - expected)}
            raise Refusal("does_not_add_up", message % numbers)

    def _check_tricks(self) -> None:
        """Require tricks for all with equal stacks or for none, so a blank cannot lose a tie."""
        level = [((line.absent, line.stack), line.tricks is None) for line in self.lines]
        if any((stack, not is_blank) in level for stack, is_blank in level):
            message = _("Give the tricks of all the players with equal stacks, or of none of them.")
            raise Refusal("tricks_incomplete", message)
