"""How far a tournament has got, in a sentence."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.pages.antes import current_ante
from tournaments.pages.titles import stage_of_round
from tournaments.rulings import calls


@dataclass(frozen=True)
class Progress:
    text: str = ""
    until: datetime | None = None
    """If set, a countdown to this moment follows the text."""
    alert: str = ""
    """A sentence that is shown before the text, with emphasis."""


def progress(tournament: Tournament) -> Progress:
    if tournament.is_scheduled:
        return _before_the_start(tournament)
    if tournament.is_cancelled:
        return Progress(_why_cancelled(tournament))
    if tournament.is_finished:
        return Progress()
    playing = current_round(tournament)
    if tournament.paused_at:
        text = "" if tournament.next_round_at else playing
        return Progress(text, alert=_("The organizer has paused play."))
    return _between_rounds(tournament) or Progress(playing)


def current_round(tournament: Tournament) -> str:
    if stage := stage_of_round(tournament, tournament.round_number):
        return stage.round_name
    numbers = {"number": tournament.round_number, "total": tournament.rounds_planned}
    return _("Round %(number)s of %(total)s") % numbers


def _before_the_start(tournament: Tournament) -> Progress:
    alerts = [_("Check-in is open") + "."] if tournament.is_checking_in else []
    if tournament.is_overdue:
        alerts.append(_("The start time has passed."))
    if tournament.start_by_hand:
        return Progress(_("It starts when the organizer says so."), alert=" ".join(alerts))
    return Progress(_("Starts in"), tournament.starts_at, " ".join(alerts))


def _between_rounds(tournament: Tournament) -> Progress | None:
    if tournament.is_played_out:
        if calls.hold_ends_at(tournament):
            return Progress(
                _("The prizes are waiting for the organizer to answer a player's call.")
            )
        return Progress(_("The last round is over. The prizes come next."))
    until = None
    if tournament.is_previewing:
        text = _("The organizer is checking the seating of round %(number)s of %(total)s.")
        named = _("%(stage)s: the organizer is checking the seating.")
    elif tournament.is_on_break:
        text = _("Break. Round %(number)s of %(total)s starts in")
        named = _("Break. %(stage)s in")
        until = tournament.next_round_at
    elif tournament.next_round_at and calls.hold_ends_at(tournament):
        text = _(
            "Round %(number)s of %(total)s is waiting for the organizer to answer a player's call."
        )
        named = _("%(stage)s: waiting for the organizer to answer a player's call.")
    elif tournament.is_short_of_players:
        text = _(
            "Round %(number)s of %(total)s is waiting for players who are away or at another table."
        )
        named = _("%(stage)s: waiting for players who are away or at another table.")
    elif tournament.next_round_at:
        text = _("Round %(number)s of %(total)s is being seated…")
        named = _("%(stage)s: the players are being seated…")
    else:
        return None
    if stage := stage_of_round(tournament, tournament.round_number + 1):
        return Progress(named % {"stage": stage.round_name}, until, current_ante(tournament))
    numbers = {"number": tournament.round_number + 1, "total": tournament.rounds_planned}
    return Progress(text % numbers, until, current_ante(tournament))


def _why_cancelled(tournament: Tournament) -> str:
    if tournament.cancel_reason:
        why = _("The organizer's reason: “%(reason)s”.") % {"reason": tournament.cancel_reason}
    elif tournament.round_number:
        why = _("Nobody was at the tables.")
    else:
        why = _("Too few players came.")
    return why + " " + _("Every buy-in was refunded.") if tournament.buy_in else why
