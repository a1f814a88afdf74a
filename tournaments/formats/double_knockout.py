"""A knockout in which it takes two defeats to be out."""

from collections.abc import Iterator

from tournaments.formats.base import Objection, gettext_noop
from tournaments.formats.brackets import layouts
from tournaments.formats.brackets.bracket import Node
from tournaments.formats.knockout import Knockout
from tournaments.formats.state import FormatSettings


class DoubleKnockout(Knockout):
    key = "double-knockout"
    name = gettext_noop("Double knockout")
    gist = gettext_noop("A player is out only after a second defeat.")
    summary = gettext_noop(
        "The best at each table go on. The rest drop to the lower bracket, where a second defeat "
        "puts them out. The best of both brackets meet in the final, and a winner from the lower "
        "one must win a second final too. Players who tie for the last place that goes on play a "
        "shoot-out of one rotation. If they tie again, the higher seed goes on."
    )
    settings = frozenset({"advancing", "no_larger"})

    def nodes(self, players: int, settings: FormatSettings) -> list[Node]:
        return layouts.double(players, settings)

    def objections(self, settings: FormatSettings) -> Iterator[Objection]:
        if 2 * settings.top > settings.table_size:
            yield Objection(
                "advancing",
                gettext_noop(
                    "At most half a table can go on: the final seats that many from each bracket."
                ),
            )
