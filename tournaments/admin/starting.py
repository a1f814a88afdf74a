"""What the organizer reads before she starts a tournament by hand."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.alphabet import alphabetical
from tournaments import entries
from tournaments.formats.duplicate import tables_for
from tournaments.models import Tournament


def what_a_start_does(tournament: Tournament) -> Iterator[str]:
    if tournament.starts_at - timezone.now() >= timedelta(minutes=1):
        yield _("The announced start is still %(time)s away.") % {
            "time": timeuntil(tournament.starts_at)
        }
    missing = entries.not_checked_in(tournament)
    if names := sorted((entry.player.name for entry in missing), key=alphabetical):
        yield ngettext(
            "%(count)d player has not checked in, and will be left out: %(names)s.",
            "%(count)d players have not checked in, and will be left out: %(names)s.",
            len(names),
        ) % {"count": len(names), "names": ", ".join(names)}
    stand_ins = min(len(names), entries.next_in_line(tournament).filter(is_checked_in=True).count())
    players = tournament.still_playing().exclude(pk__in=missing).count() + stand_ins
    if players < tournament.min_players:
        numbers = {"entered": players, "needed": tournament.min_players}
        yield _("Too few players: %(entered)d of the %(needed)d needed.") % numbers
        yield _("It cannot start yet. Go back to add players or bots.")
        return
    yield ngettext("%(count)d player will start.", "%(count)d players will start.", players) % {
        "count": players
    }
    if tournament.system.shares_deals:
        tables = tables_for(players, tournament.table_size)
        numbers = {"tables": tables, "bots": tables * tournament.table_size - players}
        yield _("Tables: %(tables)d. Bots in empty chairs: %(bots)d.") % numbers
    if tournament.is_in_person:
        yield _("The first round is seated, and you can show or print the seating.")
    else:
        yield _("Everybody is taken to their table.")
