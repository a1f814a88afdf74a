"""What the lobby shows (open tables, the next tournaments and who is here), and its consumer."""

import zlib
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Prefetch

from accounts.alphabet import Alphabetical
from accounts.models import Club, Player
from core.sockets import presence
from core.sockets.page_consumer import PageConsumer
from games import current_seats
from games.models import Seat, Table
from tournaments.pages import overview

MAX_TABLES = 40
MAX_NAMES = 60


class LobbyConsumer(PageConsumer):
    @staticmethod
    def topic(subject: int, /) -> str:
        return current_seats.LOBBY_TOPIC

    async def find_subject(self) -> int:
        return 0  # there is only one lobby

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return {0: lobby_version(lobby_content())}


def lobby_content() -> dict[str, Any]:
    seated = Seat.objects.filter(left_at=None).select_related("player").order_by("chair")
    tables = Table.objects.filter(kind=Table.Kind.CASUAL, is_listed=True, closed_at=None)
    tables = tables.prefetch_related(Prefetch("seats", seated, to_attr="seated"))
    here = sorted(presence.sockets_on(current_seats.MEMBERS_TOPIC))
    return {
        "tables": list(tables.order_by("-pk")[:MAX_TABLES]),
        "clubs_rules": Club.get().house_rules(),
        "calendar": overview.calendar_cards(4),
        "here": list(Player.objects.filter(pk__in=here[:MAX_NAMES]).order_by(Alphabetical("name"))),
        "more_here": max(0, len(here) - MAX_NAMES),
    }


def lobby_version(content: dict[str, Any]) -> int:
    """The lobby has no row to hold a version, so it uses a checksum of what it shows."""

    def player_key(player: Player) -> tuple[object, ...]:
        return player.pk, player.name, player.kind, player.face, player.photo_digest

    def tournament_key(tournament: Any) -> tuple[object, ...]:
        if tournament.is_running:
            # Its version rises with every result, but its card in the lobby shows no results.
            faces = [*map(player_key, tournament.faces)]
            return tournament.pk, (
                tournament.name,
                tournament.players,
                tournament.prize_pool,
                faces,
            )
        return tournament.pk, tournament.version

    shown = (
        [(t.pk, t.code, [player_key(seat.player) for seat in t.seated]) for t in content["tables"]],
        [*map(tournament_key, content["calendar"])],
        [*map(player_key, content["here"])],
        content["more_here"],
        content["clubs_rules"],  # a table's row says where it differs from these
    )
    return zlib.crc32(repr(shown).encode())
