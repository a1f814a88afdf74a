"""The text that the organizer confirms before starting a tournament by hand."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from django.utils import dateformat, timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.alphabet import alphabetical
from tournaments.entries import registration
from tournaments.formats.duplicate import tables_for
from tournaments.models import Entry, Season, Tournament, WaitingListEntry
from tournaments.models.tournaments import EVENING
from tournaments.rounds import draws, progress


class StartPreview(NamedTuple):
    text: str
    can_start: bool


def preview_start(tournament: Tournament) -> StartPreview:
    if not tournament.is_scheduled:
        return StartPreview(_("This tournament is not waiting to start."), can_start=False)
    players = registration.field_at_start(tournament)
    can_start = len(players) >= tournament.min_players
    outcome = _first_round(tournament, players) if can_start else _too_few(tournament, players)
    lines = [*_date(tournament), *_left_out(tournament), *outcome]
    return StartPreview("\n\n".join(lines), can_start)


def _date(tournament: Tournament) -> Iterator[str]:
    ahead = tournament.starts_at - timezone.now()
    day = {"day": dateformat.format(timezone.localtime(tournament.starts_at), "j E Y")}
    if ahead >= timedelta(minutes=1):
        text = _("The announced start is still %(time)s away.")
        yield text % {"time": timeuntil(tournament.starts_at)}
    elif tournament.would_be_backdated:
        text = _(
            "It is recorded as played on %(day)s. If you are playing it now, go back and change"
            " the start time."
        )
        yield text % day
        for season in Season.objects.exclude(closed_at=None):
            if season.tournaments().contains(tournament):
                text = _("The season “%(name)s” is closed, so this will not count for it.")
                yield text % {"name": season.name}
    elif ahead < -EVENING:
        yield _("It was announced for %(day)s, and will be dated today.") % day


def _left_out(tournament: Tournament) -> Iterator[str]:
    if missing := registration.not_checked_in(tournament):
        yield ngettext(
            "%(count)d player has not checked in, and will be left out: %(names)s.",
            "%(count)d players have not checked in, and will be left out: %(names)s.",
            len(missing),
        ) % {"count": len(missing), "names": _names(missing)}


def _too_few(tournament: Tournament, players: list[int]) -> Iterator[str]:
    numbers = {"entered": len(players), "needed": tournament.min_players}
    yield _("Too few players: %(entered)d of the %(needed)d needed.") % numbers
    yield _("It cannot start yet. Go back to add players or bots.")


def _first_round(tournament: Tournament, players: list[int]) -> Iterator[str]:
    busy = _busy(tournament, players)
    free = len(players) - len(busy)
    if busy:
        yield _("At a table in another tournament: %(names)s.") % {"names": _names(busy)}
        if progress.waits_for_other_tables(tournament, free, len(busy)):
            yield _("Too few are free, so the first round will wait for them.")
            return
        yield _("The first round is drawn without them.")
    yield ngettext("%(count)d player will start.", "%(count)d players will start.", free) % {
        "count": free
    }
    if tournament.format_rules.shares_deals:
        tables = tables_for(free, tournament.table_size)
        numbers = {"tables": tables, "bots": tables * tournament.table_size - free}
        yield _("Tables: %(tables)d. Bots in empty chairs: %(bots)d.") % numbers
    if tournament.is_in_person:
        yield _("The first round is seated, and you can show or print the seating.")
    elif tournament.previews_seating:
        yield _("You see the seating first, and then start the round.")
    else:
        yield _("Everybody is taken to their table.")


def _busy(tournament: Tournament, players: list[int]) -> list[Entry | WaitingListEntry]:
    entered = draws.at_other_tables(tournament.pk, tournament.entries.all())
    waiting = draws.at_other_tables(tournament.pk, tournament.waiting_list.all())
    places: list[Entry | WaitingListEntry] = [*entered, *waiting]
    return [place for place in places if place.player_id in players]


def _names(places: Iterable[Entry | WaitingListEntry]) -> str:
    return ", ".join(sorted((place.player.shown_name for place in places), key=alphabetical))
