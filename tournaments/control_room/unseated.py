"""The entrants who are at none of a round's tables, and why."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.alphabet import Alphabetical
from tournaments.models import Entry, Placing, Round, Tournament
from tournaments.pages.public_state import public_state_of
from tournaments.pages.stages import BracketPosition, bracket_positions
from tournaments.rounds import draws


class Why(TextChoices):
    """Why an entrant has no table. Those whom the organizer may need to look for come first."""

    ELSEWHERE = "elsewhere", _("At a table of another tournament")
    LATE = "late", _("Joined after the draw")
    MISSED = "missed", _("Not free to play at the draw")
    BYE = "bye", _("Going on without playing this round")
    OUT = "out", _("Out of the bracket")
    NOT_IN_BRACKET = "not_in_bracket", _("Not in the bracket")
    RETIRED = "retired", _("Left the tournament")
    REMOVED = "removed", _("Removed by an organizer")
    DISQUALIFIED = "disqualified", _("Disqualified by a ruling")
    SUSPENDED = "suspended", _("Account suspended or closed")


def unseated(tournament: Tournament, round_: Round | None) -> list[tuple[Why, list[Entry]]]:
    """Return the entrants who have no table in `round_`, which is in play or held, by reason.

    With no round, return those whom the next draw would leave out. Entrants who are away are not
    included: they have a list of their own, with its buttons.
    """
    placings = Placing.ever_drawn.filter(round=round_, entry__isnull=False)
    entries = (
        tournament.entries.exclude(pk__in=placings.filter(match__is_walkover=False).values("entry"))
        .exclude(pk__in=tournament.away().values("pk"))
        .select_related("player__member")
        .order_by(Alphabetical("player__name"))
    )
    if not entries:
        return []
    elsewhere = set(draws.playing_elsewhere(tournament).values_list("pk", flat=True))
    walkovers = set(placings.filter(match__is_walkover=True).values_list("entry", flat=True))
    bracket = _bracket(tournament, round_.number if round_ else tournament.round_number + 1)
    groups = defaultdict(list)
    for entry in entries:
        if entry.pk in walkovers:
            groups[Why.BYE].append(entry)
        elif why := _has_left(entry) or _left_out(entry, round_, entry.pk in elsewhere, bracket):
            groups[why].append(entry)
    return [(why, groups[why]) for why in Why if why in groups]


def _bracket(tournament: Tournament, round_number: int) -> Mapping[int, BracketPosition] | None:
    """Return each entry's position in the bracket, or None if the round is for points."""
    if tournament.format_rules.is_for_points(tournament.format_settings, round_number):
        return None
    public = public_state_of(tournament)
    return bracket_positions(public.bracket_state, public.state) if public.bracket_state else None


def _has_left(entry: Entry) -> Why | None:
    if entry.is_disqualified:
        return Why.DISQUALIFIED
    if entry.retired_at:
        return Why.REMOVED if entry.is_removed else Why.RETIRED
    return None if entry.can_be_seated else Why.SUSPENDED


def _left_out(
    entry: Entry,
    round_: Round | None,
    is_elsewhere: bool,
    bracket: Mapping[int, BracketPosition] | None,
) -> Why | None:
    position = bracket.get(entry.pk) if bracket else None
    if position and position.is_out and (position.was_beaten or not is_elsewhere):
        return Why.OUT
    if is_elsewhere:
        return Why.ELSEWHERE
    if bracket and not position:
        return Why.NOT_IN_BRACKET
    if round_ is None:
        return None
    if position and position.node.round > round_.number:
        return Why.BYE
    return Why.LATE if entry.joined_at > round_.started_at else Why.MISSED
