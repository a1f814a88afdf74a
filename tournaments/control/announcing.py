"""The organizer's word to everybody in a tournament."""

from django.utils.translation import gettext as _

from accounts.models import Member
from games import directing
from games.models import Table
from realtime.refusals import Refusal
from tournaments.audit import Deed, is_repeat, record
from tournaments.changes import locked, save_and_publish
from tournaments.control.deeds import each_table
from tournaments.models import current_matches


def announce(tournament_id: int, text: str, by: Member, token: str) -> None:
    with locked(tournament_id) as tournament:
        if is_repeat(by, Deed.ANNOUNCEMENT, token):
            return
        if not (text := text.strip()):
            raise Refusal("empty", _("An announcement needs some words."))
        tournament.announcements.create(text=text)
        # Closed tables too: their players often wait there for the next round.
        # Tables yet to open take it from `rounds.tables`.
        for live in each_table(Table.objects.filter(match__in=current_matches(tournament))):
            directing.announce(live, text)
        record(tournament, by, Deed.ANNOUNCEMENT, text, token=token)
        save_and_publish(tournament)
