"""Works out the viewer's situation in a tournament, which decides the buttons they are offered."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.models import Seat
from tournaments.models import Call, Entry, Tournament
from tournaments.pages.public_state import PublicState, public_state_of
from tournaments.rounds import draws


class Situation(StrEnum):
    """An entrant's situation while the tournament is running."""

    DISQUALIFIED = auto()
    REMOVED = auto()
    RETIRED = auto()
    PLAYING = auto()
    AWAY = auto()
    RESERVE = auto()
    """Knocked out or below a playoff's cut, but may still be called to an absent player's chair."""
    OUT = auto()
    """Out of the bracket for good, or with no rounds left to play."""
    NOT_IN_BRACKET = auto()
    ELSEWHERE = auto()
    BYE = auto()
    NOT_SEATED = auto()
    WAITING = auto()


@dataclass(frozen=True)
class Participation:
    situation: Situation
    table: str | None = None
    is_undecided: bool = False
    """Whether their having another table depends on results that are still to come."""

    @property
    def may_leave(self) -> bool:
        """Whether to offer to retire, which matters only if they could still be given a seat."""
        return self.situation not in (
            Situation.DISQUALIFIED,
            Situation.REMOVED,
            Situation.RETIRED,
            Situation.OUT,
            Situation.NOT_IN_BRACKET,
        )


def participation(public: PublicState, entry: Entry | None) -> Participation | None:
    rounds = public.state.rounds
    if entry is None or not public.tournament.is_running:
        return None
    if entry.is_disqualified:
        return Participation(Situation.DISQUALIFIED)
    if entry.retired_at:
        return Participation(Situation.REMOVED if entry.is_removed else Situation.RETIRED)
    match = public.match_of(entry.pk, len(rounds))
    if match and not match.is_finished and entry.pk in (match.shootout or match.players):
        table = public.shootout(match) if match.shootout else public.table(match)
        if not (table and _is_replaced(table, entry.player_id)):
            return Participation(Situation.PLAYING, table)
    if out := why_out(public, entry):
        return Participation(out)
    is_undecided = not (public.is_for_points(len(rounds) + 1) or public.tournament.next_round_at)
    if public.drawn_bracket and (match is None or match.is_finished):
        is_undecided = False
    return Participation(
        _between_tables(public, entry, match is not None), is_undecided=is_undecided
    )


def elimination(tournament: Tournament, player_id: int) -> Situation | None:
    """Return `OUT`, `RESERVE` or `NOT_IN_BRACKET` if no later round has a table for this player.

    This is `why_out` for other pages. It loads the public state only if a bracket decides.
    """
    if _is_next_for_points(tournament):
        return _out_of_rounds(tournament)
    public = public_state_of(tournament)
    entry = public.entry_of(player_id)
    return why_out(public, entry) if entry else None


def _is_replaced(code: str, player_id: int) -> bool:
    return (
        Seat.objects.filter(table__code=code, player=player_id).exclude(replaced_by=None).exists()
    )


def call(public: PublicState, entry: Entry | None) -> Call | None:
    """Return the entrant's call for the organizer, if any. Each may call once in a tournament."""
    has_begun = entry and public.tournament.round_number
    return Call.objects.filter(entry=entry).first() if has_begun else None


def _is_next_for_points(tournament: Tournament) -> bool:
    return tournament.format_rules.is_for_points(
        tournament.format_settings, tournament.round_number + 1
    )


def _out_of_rounds(tournament: Tournament) -> Situation | None:
    return Situation.OUT if 0 < tournament.round_number >= tournament.rounds_planned else None


def why_out(public: PublicState, entry: Entry) -> Situation | None:
    """Return why no later round has a table for this entrant, or None if one may have."""
    tournament = public.tournament
    if _is_next_for_points(tournament):
        return _out_of_rounds(tournament)
    if public.drawn_bracket is None:
        # This may be the break before a playoff, which takes the leaders who can be seated.
        is_cut_made = tournament.round_number and tournament.next_round_at and entry.can_be_seated
        is_below = (
            is_cut_made and public.bracket_state and entry.pk not in public.bracket_state.seeds
        )
        return Situation.RESERVE if is_below else None
    position = public.bracket_positions.get(entry.pk)
    if position is None:
        return Situation.NOT_IN_BRACKET
    if not position.is_out:
        return None
    has_a_chance = position.was_beaten and len(public.state.rounds) < public.last_bracket_round
    return Situation.RESERVE if has_a_chance else Situation.OUT


def _between_tables(public: PublicState, entry: Entry, has_played: bool) -> Situation:
    tournament = public.tournament
    if entry.is_away:
        return Situation.AWAY
    if draws.is_playing_elsewhere(entry):
        return Situation.ELSEWHERE
    if tournament.next_round_at:
        return Situation.WAITING
    if not has_played and public.drawn_bracket:
        return Situation.BYE
    if not (has_played or _is_next_for_points(tournament)):
        return Situation.WAITING  # nobody can be promised a seat in the playoff yet
    return Situation.WAITING if has_played else Situation.NOT_SEATED
