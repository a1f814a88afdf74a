"""A tournament as the public may see it now. Every part of its page is drawn from this."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, wraps
from typing import TypeVar

from tournaments.display import sharing
from tournaments.display.stages import Reach, reaches
from tournaments.formats.brackets.course import Course
from tournaments.formats.event import Meeting, Result
from tournaments.formats.round_robin import RoundRobin
from tournaments.models import Entry, Tournament
from tournaments.standings import Standing, standings_in

T = TypeVar("T")


def shared(work_out: Callable[["Scene"], T]) -> Callable[["Scene"], T]:
    """For what depends on neither the viewer, nor the language, nor the time."""

    @wraps(work_out)
    def once(scene: "Scene") -> T:
        return scene.sums.once(work_out, lambda: work_out(scene))

    return once


class Scene:
    """`me`, and every `player` here and in the formats, is the id of an entry."""

    def __init__(self, tournament: Tournament, player_id: int | None = None) -> None:
        """Its own `tournament` may be newer than the one given, and is the one to show."""
        self.tournament, self.sums = sharing.read(tournament)
        self.taken = taken = replace(self.sums.taken, tournament=self.tournament)
        self.event, self.entries = taken.event, taken.entries
        self.my_entry = self._by_player.get(player_id) if player_id else None
        self.me = self.my_entry.pk if self.my_entry else None

    @cached_property
    @shared
    def _by_player(self) -> dict[int, Entry]:
        return {entry.player_id: entry for entry in self.entries.values()}

    @cached_property
    def has_places(self) -> bool:
        """Before the first result only the lot could order anybody."""
        return bool(self.taken.rulings) or any(each.is_finished for each in self.event.meetings)

    @cached_property
    @shared
    def standings(self) -> list[Standing]:
        """In seed order, until there are places."""
        rows = standings_in(self.taken)
        if self.has_places:
            return rows
        by_entry = {row.entry.pk: row for row in rows}
        return [by_entry[player] for player in self.event.players]

    def is_for_points(self, round_number: int) -> bool:
        return self.tournament.system.is_for_points(self.event.shape, round_number)

    @cached_property
    @shared
    def course(self) -> Course | None:
        """Through the bracket as drawn, or as it would be drawn now."""
        if self.tournament.ended_at and not self.event.plan:
            return None
        return self.tournament.system.course(self.event)

    @property
    def drawn_course(self) -> Course | None:
        return self.course if self.event.plan else None

    @cached_property
    @shared
    def reached(self) -> dict[int, Reach]:
        return reaches(self.drawn_course, self.event) if self.drawn_course else {}

    @cached_property
    @shared
    def planned(self) -> list[list[Meeting]]:
        """The rounds to come, in a format that seats them ahead."""
        system = self.tournament.system
        if not (self.tournament.is_running and isinstance(system, RoundRobin)):
            return []
        ahead = system.rounds_ahead(self.event)
        return [
            [
                Meeting(round_, number, [*map(Result, players)], is_finished=False)
                for number, players in enumerate(tables, start=1)
            ]
            for round_, tables in enumerate(ahead, start=len(self.event.rounds) + 1)
        ]

    def name(self, player: int) -> str:
        return self.entries[player].player.labelled_name

    def table(self, meeting: Meeting) -> str | None:
        return self.taken.tables.get((meeting.round, meeting.number))

    def shootout(self, meeting: Meeting) -> str | None:
        return self.taken.shootouts.get((meeting.round, meeting.number))

    def is_playing(self, meeting: Meeting) -> bool:
        is_current = self.tournament.is_running and meeting.round == len(self.event.rounds)
        return is_current and not meeting.is_finished


def has_result(meeting: Meeting) -> bool:
    """Whether its own table has closed. A shoot-out may still be playing."""
    return all(result.place for result in meeting.results)
