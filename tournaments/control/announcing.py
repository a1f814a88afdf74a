"""The organizer's word to everybody in a tournament."""

from django.utils.translation import gettext as _

from accounts.models import AuditEntry, Member
from games import directing
from games.models import Table
from realtime.refusals import Refusal
from tournaments.changes import locked, save_and_announce
from tournaments.control.deeds import current_matches, each_table, is_repeat, record


def announce(tournament_id: int, text: str, by: Member, token: str) -> None:
    with locked(tournament_id) as tournament:
        if is_repeat(by, AuditEntry.Deed.ANNOUNCEMENT, token):
            return
        if not (text := text.strip()):
            raise Refusal("empty", _("An announcement needs some words."))
        tournament.announcements.create(text=text)
        # Closed tables too: their players often wait there for the next round.
        for live in each_table(Table.objects.filter(match__in=current_matches(tournament))):
            directing.announce(live, text)
        record(tournament, by, AuditEntry.Deed.ANNOUNCEMENT, text, token=token)
        save_and_announce(tournament)
