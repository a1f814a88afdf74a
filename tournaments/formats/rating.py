"""Ratings, from who finished above whom at each table.

The method is Weng and Lin's Bradley-Terry model with full pairing. It is written out here because
`verify` repeats these sums for every stored rating, so no library's release may change them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import exp, sqrt

from tournaments.formats.scoring import Points
from tournaments.formats.state import TournamentState

START = 1500.0
START_SIGMA = 40.0
SETTLED_SIGMA = 30.0
"""A rating is provisional until it is this certain: about twenty tables of four."""

# Elo's scale, on which 100 points mean finishing ahead 64% of the time. The luck of one table
# is three times the spread of skill. docs/organizers/formats.md has the reasons.
_BETA = 120.0
_TAU = 1.0
"""How far skill may drift from one table to the next."""
_KAPPA = 0.0001
"""The least share of its variance that a rating keeps, so that it stays above zero."""

Ranks = Mapping[int, int]
"""By player, at one table. Lower is better, and equals drew."""


@dataclass(frozen=True)
class Skill:
    mu: float = START
    sigma: float = START_SIGMA
    tables: int = 0


@dataclass(frozen=True)
class Change:
    before: Skill
    after: Skill


def rated_tables(state: TournamentState, points: Points, people: Mapping[int, int]) -> list[Ranks]:
    """In the order of play. `people` gives the player of each entry that is not a bot's."""
    tables: list[Ranks] = []
    for match in state.matches:
        if match.is_walkover or match.is_void or not match.is_finished:
            continue
        # Points follow places, except in duplicate, where they leave out the luck of the deal.
        scores = {
            people[result.player]: points.get((match.round, result.player), -result.place)
            for result in match.results
            if result.player is not None and result.player in people and not result.absent
        }
        if len(scores) > 1:
            tables.append({p: sum(s > own for s in scores.values()) for p, own in scores.items()})
    return tables


def changes(skills: Mapping[int, Skill], tables: Iterable[Ranks]) -> dict[int, Change]:
    """What one tournament does to those who played in it. A newcomer need not be in `skills`."""
    now: dict[int, Skill] = {}
    for ranks in tables:
        before = {player: now.get(player) or skills.get(player, Skill()) for player in ranks}
        now |= {player: _after_table(player, before, ranks) for player in ranks}
    return {player: Change(skills.get(player, Skill()), after) for player, after in now.items()}


def _after_table(player: int, skills: Mapping[int, Skill], ranks: Ranks) -> Skill:
    """A table counts as one game against each of the others."""
    own, sigma = skills[player], _drifted(skills[player])
    gain = certainty = 0.0
    # From the winner down: the order of a sum decides its last digit.
    for other in sorted((each for each in ranks if each != player), key=ranks.__getitem__):
        spread = sqrt(sigma**2 + _drifted(skills[other]) ** 2 + 2 * _BETA**2)
        expected = 1 / (1 + exp((skills[other].mu - own.mu) / spread))
        score = 0.5 if ranks[player] == ranks[other] else float(ranks[player] < ranks[other])
        weight = sigma**2 / spread
        gain += weight * (score - expected)
        certainty += weight / spread * expected * (1 - expected)
    return Skill(own.mu + gain, sigma * sqrt(max(1 - certainty, _KAPPA)), own.tables + 1)


def _drifted(skill: Skill) -> float:
    return sqrt(skill.sigma * skill.sigma + _TAU * _TAU)


@dataclass(frozen=True)
class History:
    skills: dict[int, Skill]
    """By player, at the end."""
    changes: dict[int, dict[int, Change]]
    """By tournament, and then by player."""


def replay(
    tournaments: Mapping[int, Sequence[Ranks]], skills: Mapping[int, Skill] | None = None
) -> History:
    """From `skills`, or from nothing, through each tournament's tables in the order given."""
    history = History(dict(skills or {}), {})
    for tournament, tables in tournaments.items():
        made = history.changes[tournament] = changes(history.skills, tables)
        history.skills.update({player: change.after for player, change in made.items()})
    return history
