"""Swiss: everybody plays every round, with players near them in the standings."""

from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, gettext_noop
from tournaments.formats.seating.by_standing import seat_by_standing
from tournaments.formats.seating.sizes import table_sizes
from tournaments.formats.state import Draw, TournamentState


class Swiss(Format):
    key = "swiss"
    name = gettext_noop("Swiss")
    gist = gettext_noop("Everybody plays every round, against those with a similar score.")
    summary = gettext_noop(
        "Everybody plays every round, with those near them in the standings. First place at a "
        "table scores 1 point and last scores 0, with even steps between. Tied players share their"
        " points."
    )
    has_set_length = True

    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        players = [rank.player for rank in self.ranking(state) if rank.player in state.available]
        if len(players) < MIN_PLAYERS:
            return None
        sizes = table_sizes(
            len(players), state.format_settings.table_size, state.format_settings.no_larger
        )
        return Draw.of(seat_by_standing(players, sizes, state.seatings, state.apart, rng))
