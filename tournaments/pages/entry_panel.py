"""Where the viewer stands in a tournament, and so what they can do about it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.models import Seat
from tournaments.models import Call, Entry, Tournament
from tournaments.pages.scene import Scene, scene_of
from tournaments.rounds import drawing


class Situation(StrEnum):
    """Of an entrant, while the tournament plays."""

    DISQUALIFIED = auto()
    REMOVED = auto()
    RETIRED = auto()
    PLAYING = auto()
    AWAY = auto()
    RESERVE = auto()
    """Knocked out, or below a playoff's cut, while somebody's chair may yet fall free."""
    OUT = auto()
    """Of a bracket, or of rounds to play."""
    NOT_IN_BRACKET = auto()
    ELSEWHERE = auto()
    BYE = auto()
    NOT_SEATED = auto()
    WAITING = auto()


@dataclass(frozen=True)
class Part:
    situation: Situation
    table: str | None = None
    is_undecided: bool = False
    """Results that are still to come will say whether they have another table."""

    @property
    def may_leave(self) -> bool:
        """Whether they could still be given a seat, which retiring would spare them."""
        return self.situation not in (
            Situation.DISQUALIFIED,
            Situation.REMOVED,
            Situation.RETIRED,
            Situation.OUT,
            Situation.NOT_IN_BRACKET,
        )


def part(scene: Scene, entry: Entry | None) -> Part | None:
    rounds = scene.event.rounds
    if entry is None or not scene.tournament.is_running:
        return None
    if entry.is_disqualified:
        return Part(Situation.DISQUALIFIED)
    if entry.retired_at:
        return Part(Situation.REMOVED if entry.is_removed else Situation.RETIRED)
    meeting = scene.meeting_of(entry.pk, len(rounds))
    if meeting and not meeting.is_finished and entry.pk in (meeting.shootout or meeting.players):
        table = scene.shootout(meeting) if meeting.shootout else scene.table(meeting)
        if not (table and _is_replaced(table, entry.player_id)):
            return Part(Situation.PLAYING, table)
    if out := why_out(scene, entry):
        return Part(out)
    is_undecided = not (scene.is_for_points(len(rounds) + 1) or scene.tournament.next_round_at)
    if scene.drawn_course and (meeting is None or meeting.is_finished):
        is_undecided = False
    return Part(_between_tables(scene, entry, meeting is not None), is_undecided=is_undecided)


def elimination(tournament: Tournament, player_id: int) -> Situation | None:
    """`OUT`, `RESERVE` or `NOT_IN_BRACKET`, if no later round has a table for this entrant.

    For pages other than the tournament's. It reads the standings only if a bracket decides.
    """
    if _is_next_for_points(tournament):
        return _out_of_rounds(tournament)
    scene = scene_of(tournament)
    entry = scene.entry_of(player_id)
    return why_out(scene, entry) if entry else None


def _is_replaced(code: str, player_id: int) -> bool:
    return (
        Seat.objects.filter(table__code=code, player=player_id).exclude(replaced_by=None).exists()
    )


def call(scene: Scene, entry: Entry | None) -> Call | None:
    """An entrant's one call for the organizer, if they have made it."""
    has_begun = entry and scene.tournament.round_number
    return Call.objects.filter(entry=entry).first() if has_begun else None


def _is_next_for_points(tournament: Tournament) -> bool:
    return tournament.format_rules.is_for_points(tournament.shape, tournament.round_number + 1)


def _out_of_rounds(tournament: Tournament) -> Situation | None:
    return Situation.OUT if 0 < tournament.round_number >= tournament.rounds_planned else None


def why_out(scene: Scene, entry: Entry) -> Situation | None:
    tournament = scene.tournament
    if _is_next_for_points(tournament):
        return _out_of_rounds(tournament)
    if scene.drawn_course is None:
        # In the break before a playoff, whose field is the leaders of those who can be seated.
        is_cut_made = tournament.round_number and tournament.next_round_at and entry.can_be_seated
        is_below = is_cut_made and scene.course and entry.pk not in scene.course.seeds
        return Situation.RESERVE if is_below else None
    reach = scene.reached.get(entry.pk)
    if reach is None:
        return Situation.NOT_IN_BRACKET
    if not reach.is_out:
        return None
    has_a_chance = reach.was_beaten and len(scene.event.rounds) < scene.last_bracket_round
    return Situation.RESERVE if has_a_chance else Situation.OUT


def _between_tables(scene: Scene, entry: Entry, has_played: bool) -> Situation:
    tournament = scene.tournament
    if entry.is_away:
        return Situation.AWAY
    if drawing.is_playing_elsewhere(entry):
        return Situation.ELSEWHERE
    if tournament.next_round_at:
        return Situation.WAITING
    if not has_played and scene.drawn_course:
        return Situation.BYE
    if not (has_played or _is_next_for_points(tournament)):
        return Situation.WAITING  # for a playoff, in which nobody can be promised a seat yet
    return Situation.WAITING if has_played else Situation.NOT_SEATED
