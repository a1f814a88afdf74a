"""An organizer's announcement to everybody in a tournament."""

from django.utils.translation import gettext as _

from accounts.models import Member
from core.errors import Refusal
from tournaments import notices
from tournaments.audit import Action, is_repeat, record
from tournaments.locking import locked, save_and_publish
from tournaments.rounds import bulk_actions
from tournaments.rounds.bulk_actions import Kind


def announce(tournament_id: int, text: str, by: Member, token: str) -> None:
    with locked(tournament_id) as tournament:
        if is_repeat(by, Action.ANNOUNCEMENT, token):
            return
        if tournament.is_imported:
            raise Refusal("not_running", _("This tournament is not playing."))
        if not (text := text.strip()):
            raise Refusal("empty", _("Write the announcement."))
        announcement = tournament.announcements.create(text=text)
        # A table that has not opened yet gets the announcement as it opens.
        bulk_actions.at_tables(tournament, Kind.ANNOUNCE, announcement=announcement)
        notices.announced(announcement)
        record(tournament, by, Action.ANNOUNCEMENT, text, token=token)
        save_and_publish(tournament)
