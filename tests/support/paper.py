"""Tournaments on paper: a format's draws, with results made up instead of played."""

from dataclasses import replace
from random import Random

from tournaments.formats import FORMATS
from tournaments.formats.state import FormatSettings, MatchState, Result, TournamentState


class Paper:
    """Players are 1 to `count`, seeded in that order, and the lot favours the lower number."""

    def __init__(self, format_key, count, seed=0, apart=(), **format_settings):
        self.format_rules, self.rng = FORMATS[format_key], Random(seed)
        players = range(1, count + 1)
        lots = {player: -player for player in players}
        self.state = TournamentState(
            FormatSettings(**format_settings), players, frozenset(players), lots, apart=apart
        )

    def leave(self, *players):
        self.state = replace(self.state, available=self.state.available - {*players})

    def come_back(self, *players):
        self.state = replace(self.state, available=self.state.available | {*players})

    @property
    def is_over(self):
        return 0 < len(self.state.rounds) >= self.format_rules.length(self.state)

    def play_round(self, strength=lambda player: -player, absent=(), shootout=None):
        """The stronger finish higher. Returns the tables in order of player, or None at the end."""
        draw = None if self.is_over else self.format_rules.draw(self.state, self.rng)
        if draw is None:
            return None
        self.tables, number = draw.tables, len(self.state.rounds) + 1
        matches = [_match(number, each, strength, absent, shootout) for each in draw.tables]
        self.state = replace(self.state, rounds=[*self.state.rounds, matches], plan=draw.plan)
        self.leave(*absent)
        return [sorted(match.players) for match in matches]

    def play_on(self, **how):
        return list(iter(lambda: self.play_round(**how), None))

    @property
    def order(self):
        return [rank.player for rank in self.format_rules.ranking(self.state)]


def _match(number, seating, strength, absent, shootout):
    merits = [(player not in absent, strength(player or 0)) for player in seating.chairs]
    results = [
        Result(player, chair + 1)
        if seating.is_walkover
        else Result(
            player,
            place=1 + sum(other > merit for other in merits),
            absent=player in absent,
            deals=[merit[1]],
        )
        for chair, (player, merit) in enumerate(zip(seating.chairs, merits, strict=True))
    ]
    walkover, advancing = seating.is_walkover, seating.advancing
    return MatchState(number, seating.number, results, True, walkover, advancing, shootout or {})
