"""The context of the projector's page, which is the same for every viewer and shows no cards."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

import segno
from django.db.models import Min, Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.alphabet import alphabetical
from accounts.public_url import is_loopback
from games.engine.clocks import ms_between
from games.models import Seat, Table
from tournaments.formats.brackets.bracket import Side
from tournaments.in_person import room
from tournaments.models import Round, Tournament
from tournaments.pages.antes import current_ante
from tournaments.pages.bracket_tables import BracketTable, BracketTables
from tournaments.pages.public_state import PublicState
from tournaments.pages.sections import cached
from tournaments.pages.stages import Stages
from tournaments.pages.story import story_of
from tournaments.pages.titles import stage_of_round
from tournaments.results.podiums import podium
from tournaments.rulings import calls

MAX_ANNOUNCEMENTS = 4
BRACKET_ROUNDS = 3
MAX_FACES = 100
"""The lists hold every player, and thousands of pictures would slow each refresh."""


@dataclass(frozen=True)
class Clock:
    """The projector's clock.

    It holds durations, not times, since the device's clock may be wrong.
    """

    label: str
    left_ms: int | None = None
    elapsed_ms: int | None = None
    label_at_zero: str = ""


@dataclass(frozen=True)
class Stage:
    title: str
    tables: list[BracketTable]


@dataclass(frozen=True)
class Panels:
    """The part of the page that is rendered once for each version of the tournament."""

    html: str
    round: Round | None
    """The round in play, if any."""
    tables_playing: list[int]


def projector_context(public: PublicState, link: str) -> dict[str, Any]:
    """`link` is the address at which phones can open the tournament's page."""
    tournament = public.tournament
    panels = cached(public, "projector", lambda: _panels(public))
    announcements = tournament.announcements.all()
    if tournament.ended_at:  # earlier announcements would distract from the winners
        announcements = announcements.filter(at__gte=tournament.ended_at)
    return {
        "tournament": tournament,
        "panels": panels,
        "clock": _clock(tournament, panels.round),
        "ante": current_ante(tournament),
        "announcements": list(announcements[:MAX_ANNOUNCEMENTS]),
        "is_loopback": is_loopback(link),
        "address": link.partition("://")[2],
        "qr": _qr_code(link),
    }


@lru_cache(maxsize=16)
def _qr_code(link: str) -> str:
    return str(segno.make(link, micro=False).svg_data_uri(light="white", omitsize=True, border=3))


def _panels(public: PublicState) -> Panels:
    tournament = public.tournament
    # In a break the last round's seating would only send people to the wrong tables.
    is_playing = tournament.is_running and not tournament.next_round_at
    tables = room.room_tables(tournament, room.latest_matches(tournament)) if is_playing else []
    substitutes = _substitutes(tables)
    moved = {chair.player for pair in substitutes.items() for chair in pair}
    staying = [chair for chair in room.by_name(tables) if chair.player not in moved]
    chairs = [*staying, *substitutes.values()]
    context = {
        "tournament": tournament,
        "chairs": sorted(chairs, key=lambda chair: alphabetical(chair.player.shown_name)),
        "substitutes": set(substitutes.values()),
        "has_places": public.has_places,
        "standings": public.in_order,
        "still_in": public.still_in,
        "has_prizes": any(entry.prize for entry in public.entries.values()),
        "players": lambda: sorted(
            (entry.player for entry in public.entries.values()),
            key=lambda player: alphabetical(player.labelled_name),
        ),
        "brackets": [] if tournament.is_finished else _brackets(public),
        "podium": podium(tournament),
        "story": story_of(public),
        "unlinked": True,
        "has_faces": len(public.entries) <= MAX_FACES,
    }
    playing = {each.match.number for each in tables if not each.match.finished_at}
    return Panels(
        render_to_string("projector/panels.html", context),
        tables[0].match.round if tables else None,
        [] if tournament.paused_at else sorted(playing),
    )


def _substitutes(tables: list[room.RoomTable]) -> dict[room.Chair, room.Chair]:
    """Map each chair in play that has a substitute, as drawn, to the chair with the substitute."""
    playing = [table for table in tables if table.match.table_id and not table.match.finished_at]
    drawn = {(c.match.table_id, c.number - 1): c for table in playing for c in table.chairs}
    seats = Seat.objects.filter(table__in=[table.match.table_id for table in playing])
    found = {}
    for seat in seats.select_related("replaced_by").exclude(replaced_by=None).order_by("pk"):
        assert seat.replaced_by
        chair = drawn[seat.table_id, seat.chair]
        found[chair] = replace(chair, player=seat.replaced_by)
    return found


def _cap_at(tournament: Tournament, round_: Round) -> datetime:
    """Return when the round reaches its time cap.

    Online, each table's cap runs from its own first deal, and the earliest cap is shown.
    """
    running = Table.objects.filter(
        match__round=round_, closed_at=None, paused_at=None, deserted_at=None
    )
    found = running.aggregate(
        first=Min("cap_at"), undealt=Min("time_cap_minutes", filter=Q(cap_at=None))
    )
    caps = [found["first"]] if found["first"] else []
    if found["undealt"] is not None:
        caps.append(timezone.now() + timedelta(minutes=found["undealt"]))
    minutes = (tournament.time_cap_minutes or 0) + round_.added_minutes
    return min(caps, default=round_.clock_started_at + timedelta(minutes=minutes))


def _clock(tournament: Tournament, round_: Round | None) -> Clock:
    now, soon = timezone.now(), _("The next round is about to be seated")
    if not tournament.round_number:
        soon = _("The first round is about to be seated")
    if tournament.ended_at:
        return Clock(tournament.get_status_display())
    if tournament.is_scheduled:
        if tournament.start_by_hand:
            return Clock(_("It starts when the organizer says so."))
        return Clock(_("Starts in"), ms_between(now, tournament.starts_at), label_at_zero=soon)
    if tournament.paused_at:
        return Clock(_("Paused"))
    if round_:
        elapsed = ms_between(round_.clock_started_at, now)
        if not tournament.time_cap_minutes:
            return Clock(_("Time played"), elapsed_ms=elapsed)
        left = ms_between(now, _cap_at(tournament, round_))
        at_the_cap = (
            _("Time is up. Finish the rotation")
            if tournament.is_in_person
            else _("Time is up. Turns are shorter now")
        )
        return Clock(_("Time left"), left, elapsed, at_the_cap)
    if tournament.is_previewing:
        return Clock(_("The organizer is checking the seating"))
    held_until = calls.hold_ends_at(tournament)
    held = _("The next round waits for the organizer to answer a call")
    if tournament.is_played_out:
        held = _("The prizes wait for the organizer to answer a call")
        soon = _("The final results are on their way")
    elif tournament.is_on_break and (ends_at := tournament.next_round_at):
        then = held if held_until and held_until > ends_at else soon
        label = _("Break. Next round in")
        if stage := stage_of_round(tournament, tournament.round_number + 1):
            label = _("Break. %(stage)s in") % {"stage": stage.round_name}
        return Clock(label, ms_between(now, ends_at), label_at_zero=then)
    if held_until:
        return Clock(held, ms_between(now, held_until), label_at_zero=soon)
    if tournament.is_short_of_players:
        return Clock(_("Waiting for players who are away or at another table"))
    return Clock(soon)


def _brackets(public: PublicState) -> list[tuple[str, list[Stage]]]:
    """Return the rounds around the current one, for the upper bracket and any lower bracket."""
    if (bracket_state := public.drawn_bracket) is None:
        return []
    tables, stages = BracketTables(public, bracket_state), Stages(bracket_state.bracket)
    lower = [node for node in bracket_state.bracket.nodes if node.side is Side.LOWER]
    upper = [node for node in bracket_state.bracket.nodes if node.side is not Side.LOWER]
    found = []
    for title, nodes in [
        (_("Upper bracket") if lower else _("Bracket"), upper),
        (_("Lower bracket"), lower),
    ]:
        rounds = [list(each) for _number, each in groupby(nodes, attrgetter("round"))]
        past = sum(each[0].round < public.tournament.round_number for each in rounds)
        first = max(0, min(past, len(rounds) - BRACKET_ROUNDS))
        shown = [
            Stage(stages.name(each[0]), [*map(tables.table, each)])
            for each in rounds[first : first + BRACKET_ROUNDS]
        ]
        if shown:
            found.append((title, shown))
    return found
