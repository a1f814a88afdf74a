"""OpenSkill ratings, from who finished above whom at each table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

from tournaments.formats.event import Event
from tournaments.formats.scoring import Points

START = 1500.0
START_SIGMA = 40.0
SETTLED_SIGMA = 30.0
"""A rating is provisional until it is this certain: about twenty tables of four."""

# Elo's scale, on which 100 points mean finishing ahead 64% of the time. The luck of one table
# (beta) is three times the spread of skill, where the library assumes half. With so much luck
# its default gamma would hardly let a rating settle. docs/seasons.md has the comparison.
_MODEL = BradleyTerryFull(START, START_SIGMA, beta=120.0, tau=1.0, gamma=lambda *_: 1.0)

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


def rated_tables(event: Event, points: Points, people: Mapping[int, int]) -> list[Ranks]:
    """In the order of play. `people` gives the player of each entry that is not a bot's."""
    tables: list[Ranks] = []
    for meeting in event.meetings:
        if meeting.is_walkover or meeting.is_void or not meeting.is_finished:
            continue
        # Points follow places, except in duplicate, where they leave out the luck of the deal.
        scores = {
            people[result.player]: points.get((meeting.round, result.player), -result.place)
            for result in meeting.results
            if result.player is not None and result.player in people and not result.absent
        }
        if len(scores) > 1:
            tables.append({p: sum(s > own for s in scores.values()) for p, own in scores.items()})
    return tables


def changes(skills: Mapping[int, Skill], tables: Iterable[Ranks]) -> dict[int, Change]:
    """What one tournament does to those who played in it. A newcomer need not be in `skills`."""
    now: dict[int, Skill] = {}
    for ranks in tables:
        before = [now.get(player) or skills.get(player, Skill()) for player in ranks]
        teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks.values()])
        for player, skill, [rating] in zip(ranks, before, rated, strict=True):
            now[player] = Skill(rating.mu, rating.sigma, skill.tables + 1)
    return {player: Change(skills.get(player, Skill()), after) for player, after in now.items()}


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
