"""Actions that make a tournament longer or shorter: time, rotations, breaks and rounds."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.changes import write
from accounts.models import Member
from core.errors import Refusal
from tournaments.audit import Action, is_repeat, record, round_name
from tournaments.control_room import seating
from tournaments.control_room.preconditions import check_not_paused, check_playing
from tournaments.formats.round_robin import MAX_ROUNDS
from tournaments.locking import check_running, locked, running, save_and_publish
from tournaments.models import Match, Round, Tournament, current_matches
from tournaments.models.terms import MAX_CHECK_IN_MINUTES
from tournaments.rounds import bulk_actions
from tournaments.rounds.bulk_actions import Kind
from tournaments.schedule import scheduling


def add_time(
    tournament_id: int, minutes: int, by: Member, token: str, match: Match | None = None
) -> None:
    """Add minutes to the time banks and the time cap of one table, or of all."""
    with locked(tournament_id) as tournament:
        if is_repeat(by, Action.TIME, token):
            return
        check_running(tournament)
        _check_round_is_on(tournament)
        check_playing(tournament, match)
        bulk_actions.at_tables(tournament, Kind.ADD_TIME, match=match, minutes=minutes)
        if match is None:
            in_progress = tournament.rounds.filter(finished_at=None)
            in_progress.update(added_minutes=F("added_minutes") + minutes)
        record(tournament, by, Action.TIME, _more(minutes), match=match, token=token)
        save_and_publish(tournament)


def call_last_rotation(tournament_id: int, by: Member, match: Match | None = None) -> None:
    with running(tournament_id) as tournament:
        _check_round_is_on(tournament)
        # Deals are dealt to all the tables at once, so all are in the same rotation.
        if tournament.format_rules.shares_deals and match:
            raise Refusal("in_step", _("In duplicate, all the tables stop at the same deal."))
        check_playing(tournament, match)
        if bulk_actions.at_tables(tournament, Kind.LAST_ROTATION, match=match):
            record(tournament, by, Action.LAST_ROTATION, match=match)
            save_and_publish(tournament)


def postpone(tournament_id: int, minutes: int, by: Member, token: str) -> None:
    """Postpone the tournament's start or, once it is running, the next round."""
    with locked(tournament_id) as tournament:
        if is_repeat(by, Action.POSTPONE, token):
            return
        delay = timedelta(minutes=minutes)
        if tournament.is_scheduled:
            times = tournament.starts_at, _postpone_start(tournament, delay)
        elif (was := tournament.next_round_at) and can_postpone_round(tournament):
            tournament.next_round_at = max(was, tournament.clock_time) + delay
            times = was, tournament.next_round_at
            tournament.due_at, tournament.is_short_of_players = timezone.now(), False
            save_and_publish(tournament)
        else:
            raise Refusal("no_break", _("There is no break to make longer now."))
        edit = write((_("start time"), *times))
        record(tournament, by, Action.POSTPONE, _more(minutes), changes=edit, token=token)


def can_postpone_round(tournament: Tournament) -> bool:
    is_ready = tournament.is_previewing or tournament.is_played_out
    return tournament.next_round_at is not None and not is_ready


def end_break(tournament_id: int, by: Member) -> None:
    with running(tournament_id) as tournament:
        check_not_paused(tournament)
        if tournament.is_on_break:
            tournament.next_round_at = tournament.due_at = timezone.now()
            record(tournament, by, Action.BREAK_ENDED, round_name(tournament.round_number + 1))
            save_and_publish(tournament)


def rounds_for_points(tournament: Tournament) -> int:
    return tournament.format_settings.round_count or tournament.rounds_planned


def possible_rounds(tournament: Tournament) -> range:
    """Return the numbers of rounds that may be set. There are none if a bracket decides."""
    format_rules, number = tournament.format_rules, tournament.round_number
    if "round_count" not in format_rules.settings:
        return range(0)
    if (
        tournament.format_settings.round_count and number > tournament.format_settings.round_count
    ):  # in the playoff
        return range(0)
    return range(max(1, number), MAX_ROUNDS + 1)


def set_rounds(tournament_id: int, count: int, by: Member) -> None:
    """Set the number of rounds that are played for points, before any playoff."""
    with running(tournament_id) as tournament:
        before, possible = rounds_for_points(tournament), possible_rounds(tournament)
        if not possible:
            raise Refusal("bracket_drawn", _("The bracket decides how many rounds there are."))
        if count not in possible:
            message = _("It can have from %(fewest)d to %(most)d rounds.")
            raise Refusal("round_count", message % {"fewest": possible[0], "most": possible[-1]})
        if count == before:
            return
        held = seating.held_round(tournament)
        # That round is dropped, or the playoff has moved.
        if held and held.number > min(before, count):
            seating.void(tournament, held)
        tournament.round_count = count
        tournament.rounds_planned += count - before  # any playoff is as long as it was
        held_rounds = Round.ever_drawn.filter(tournament=tournament, status=Round.Status.HELD)
        held_rounds.update(rounds_planned=tournament.rounds_planned)
        if tournament.is_played_out:  # there is no break before the prizes
            tournament.next_round_at, tournament.is_short_of_players = tournament.clock_time, False
        tournament.due_at = timezone.now()
        record(tournament, by, Action.ROUNDS, f"{before} → {count}")
        save_and_publish(tournament)


def _postpone_start(tournament: Tournament, delay: timedelta) -> datetime:
    starts_at = max(tournament.starts_at, timezone.now()) + delay
    changes: dict[str, object] = {"starts_at": starts_at}
    if tournament.is_checking_in and tournament.check_in_at:
        # A check-in that has opened stays open.
        open_for = -((tournament.check_in_at - starts_at) // timedelta(minutes=1))
        changes["check_in_minutes"] = min(open_for, MAX_CHECK_IN_MINUTES)
    scheduling.amend(tournament.pk, changes, keeps_check_ins=True)
    return starts_at


def _check_round_is_on(tournament: Tournament) -> None:
    if tournament.next_round_at:
        raise Refusal("between_rounds", _("No round is being played now."))
    # A table that has not opened yet would miss the change.
    unopened = current_matches(tournament).filter(table=None, finished_at=None, is_shootout=False)
    if not tournament.is_in_person and unopened.exists():
        raise Refusal("being_seated", _("The round is still being seated."))


def _more(minutes: int) -> str:
    return "+" + _("%(minutes)d min") % {"minutes": minutes}
