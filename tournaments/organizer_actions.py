"""An organizer's services for a whole tournament: start it, add bots, remove a player, cancel it.

Each writes its audit entry in the same transaction. Actions on rounds and tables are in
`control_room/`.
"""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import changes
from accounts.models import Member
from core.errors import Refusal
from games.house_bots import LEVELS, house_bots
from tournaments import notices
from tournaments.audit import Action, record
from tournaments.entries import registration
from tournaments.locking import locked, save_and_publish
from tournaments.models import Entry
from tournaments.rounds import endings, progress


def start(tournament_id: int, by: Member) -> None:
    """Close the entries and start the tournament. `progress.advance` then draws the first round."""
    with locked(tournament_id) as tournament:
        if not tournament.is_scheduled:
            raise Refusal("already_started", _("This tournament is not waiting to start."))
        if not progress.begin(tournament):
            entered = tournament.still_playing().count()
            message = _("Too few players: %(entered)d of the %(needed)d needed.")
            numbers = {"entered": entered, "needed": tournament.min_players}
            raise Refusal("too_few_players", message % numbers)
        tournament.is_backdated = tournament.would_be_backdated
        if not tournament.is_backdated:
            tournament.starts_at = timezone.now()
        record(tournament, by, Action.START)
        save_and_publish(tournament)


def set_bots(tournament_id: int, level: str, count: int, by: Member) -> None:
    house_bots(level, count)  # create any new bots first, each in its own transaction
    with locked(tournament_id) as tournament:
        before = tournament.entries.filter(player__bot_level=level).count()
        registration.set_bots(tournament_id, level, count)
        bots = ngettext("%(count)d bot (%(level)s)", "%(count)d bots (%(level)s)", count)
        detail = bots % {"count": count, "level": LEVELS[level]}
        edit = changes.write((_("Bots"), before, count))
        record(tournament, by, Action.BOTS, detail, changes=edit)


def remove(entry: Entry, reason: str, by: Member) -> None:
    """Take a player out: with a refund before the start, and from the next round after it."""
    with locked(entry.tournament_id) as tournament:
        if tournament.is_scheduled:
            removed = tournament.entries.filter(player=entry.player)
            notices.left_out(tournament, removed, notices.LeftOut.REMOVED)
            registration.withdraw(tournament.pk, entry.player)
        else:
            registration.retire(tournament.pk, entry.player, for_good=True)
        record(tournament, by, Action.REMOVAL, player=entry.player, reason=reason)


def cancel(tournament_id: int, reason: str, by: Member) -> None:
    with locked(tournament_id) as tournament:
        if tournament.ended_at:
            raise Refusal("tournament_over", _("This tournament is over."))
        tournament.cancel_reason = reason
        endings.call_off_and_refund(tournament)
        record(tournament, by, Action.CANCEL, reason=reason)
        save_and_publish(tournament)
