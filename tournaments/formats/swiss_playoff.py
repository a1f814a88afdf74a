"""Swiss rounds, followed by a knockout among the leaders."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Objection, gettext_noop
from tournaments.formats.brackets import layouts
from tournaments.formats.brackets.bracket import Bracket
from tournaments.formats.knockout import Knockout
from tournaments.formats.ranking import Criterion, Merits
from tournaments.formats.scoring import Points, points_by_place
from tournaments.formats.state import Draw, FormatSettings, TournamentState
from tournaments.formats.swiss import Swiss


class SwissPlayoff(Swiss):
    """The stored plan is the playoff's bracket, which is fixed when the Swiss rounds are over."""

    key = "swiss-playoff"
    name = gettext_noop("Swiss, then a playoff")
    gist = gettext_noop("Swiss rounds for everybody, then a knockout for the leaders.")
    summary = gettext_noop(
        "Everybody plays the Swiss rounds, where first place at a table scores 1 point and last "
        "scores 0. The leaders then play a knockout, seeded by those standings. Players who tie "
        "for the last place that goes on play a shoot-out of one rotation. If they tie again, the "
        "higher seed goes on."
    )
    settings = Swiss.settings | Knockout.settings | {"playoff_size"}
    has_set_length = False

    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        if self.is_for_points(state.format_settings, len(state.rounds) + 1):
            return super().draw(state, rng)
        if bracket := self.bracket(state):
            return Knockout().draw(replace(state, plan=bracket.to_json()), rng)
        return None

    def bracket(self, state: TournamentState) -> Bracket | None:
        if state.plan:
            return Bracket.from_json(state.plan)
        settings = state.format_settings
        leaders = [rank.player for rank in self.ranking(state) if rank.player in state.available]
        seeds = leaders[: settings.playoff_size or settings.table_size]
        if len(seeds) < MIN_PLAYERS:
            return None
        bracket = Bracket(layouts.single(len(seeds), settings), seeds).keeping_apart(state.apart)
        return bracket.after(super().length(state))

    def length(self, state: TournamentState) -> int:
        bracket_state = self.bracket_state(state)
        # If too few can be seated just now, a final is still planned for those who come back.
        return bracket_state.last_round if bracket_state else super().length(state) + 1

    def objections(self, settings: FormatSettings) -> Iterator[Objection]:
        yield from super().objections(settings)
        yield from Knockout().objections(settings)
        if settings.third_place and (settings.playoff_size or settings.table_size) < 4:
            yield Objection(
                "third_place", gettext_noop("A match for third needs four or more in the playoff.")
            )

    def is_for_points(self, settings: FormatSettings, round_number: int) -> bool:
        return round_number <= (settings.round_count or 0)

    def ante_step(self, settings: FormatSettings, round_number: int) -> int:
        """The Swiss rounds all have the first ante, so it rises only in the playoff."""
        return max(0, round_number - (settings.round_count or 0))

    def points(self, state: TournamentState) -> Points:
        settings = state.format_settings
        return points_by_place(m for m in state.matches if self.is_for_points(settings, m.round))

    def merits(self, state: TournamentState) -> Mapping[Criterion, Merits]:
        return Knockout().merits(state)
