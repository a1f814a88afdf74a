"""The lobby: open tables, the next events and who is here, kept live."""

import zlib
from collections.abc import Collection, Mapping
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts.alphabet import Alphabetical
from accounts.models import Player
from accounts.visitors import club_of, member_of, player_id_of
from core.sockets import presence
from core.sockets.page_consumer import PageConsumer
from games import current_seats
from games.lifecycle import practice
from games.models import Seat, Table
from gorbclub.web.daily_chips import top_up_if_broke
from tournaments.pages import overview
from tournaments.pages.own_tournaments import own_tournaments

MAX_TABLES = 40
MAX_NAMES = 60


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    # Not when the page refreshes itself, which would throw the message away.
    is_a_visit = "X-Live-Refresh" not in request.headers
    if member and is_a_visit and (added := top_up_if_broke(member.player, club_of(request))):
        text = ngettext(
            "You were short of chips, so the club has added %(chips)d chip for today.",
            "You were short of chips, so the club has added %(chips)d chips for today.",
            added,
        )
        messages.success(request, text % {"chips": added})
    content = _content()
    context = (
        content
        | {
            "version": _version(content),
            "is_arriving": member and member.player not in content["here"],  # with no socket yet
            "practice": practice.unfinished(player_id_of(request.user, request.session)),
            "past": overview.past()[:3],
            "own": own_tournaments(member),
        }
    )
    return render(request, "site/lobby.html", context)


class LobbyConsumer(PageConsumer):
    @staticmethod
    def topic(subject: int, /) -> str:
        return current_seats.LOBBY_TOPIC

    async def find_subject(self) -> int:
        return 0  # there is one lobby

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return {0: _version(_content())}


def _content() -> dict[str, Any]:
    seated = Seat.objects.filter(left_at=None).select_related("player").order_by("chair")
    tables = Table.objects.filter(kind=Table.Kind.CASUAL, is_listed=True, closed_at=None)
    tables = tables.prefetch_related(Prefetch("seats", seated, to_attr="seated"))
    here = sorted(presence.sockets_on(current_seats.MEMBERS_TOPIC))
    return {
        "tables": list(tables.order_by("-pk")[:MAX_TABLES]),
        "calendar": list(overview.on_the_calendar()[:4]),
        "here": list(Player.objects.filter(pk__in=here[:MAX_NAMES]).order_by(Alphabetical("name"))),
        "more_here": max(0, len(here) - MAX_NAMES),
    }


def _version(content: dict[str, Any]) -> int:
    """The lobby is many rows, so its version is a digest of what it shows."""

    def named(player: Player) -> tuple[object, ...]:
        return player.pk, player.name, player.kind

    def on_card(tournament: Any) -> tuple[object, ...]:
        # Its version rises with every result, and a card shows none of them.
        return tournament.pk, (
            tournament.name,
            tournament.players,
        ) if tournament.is_running else tournament.version

    shown = (
        [(t.pk, t.code, [named(seat.player) for seat in t.seated]) for t in content["tables"]],
        [*map(on_card, content["calendar"])],
        [*map(named, content["here"])],
        content["more_here"],
    )
    return zlib.crc32(repr(shown).encode())
