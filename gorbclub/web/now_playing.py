"""The consumer of the "now playing" page."""

import zlib
from collections.abc import Awaitable, Callable, Collection, Mapping
from datetime import datetime

from django.conf import settings
from django.utils import timezone, translation

from core.db.reader import read
from core.sockets.consumer import LiveConsumer
from core.sockets.layer import Message
from core.sockets.messages import encode
from games.consumers import TableConsumer
from games.engine import changes, clocks
from games.engine.live import LiveTable
from games.engine.table_view import views_of
from gorbclub.web import featured
from tournaments.models import Match, Tournament
from tournaments.pages import overview
from tournaments.pages.titles import match_title

NO_TABLE = 0


class NowPlayingConsumer(LiveConsumer):
    """Sends one table's public view.

    Heartbeats name the featured table, and the page sends `next` to switch to it. The page chooses
    when, so that it can leave a result up for long enough to be read.
    """

    topic = staticmethod(changes.topic)
    is_seated = False

    @property
    def player_id(self) -> int | None:
        # Nobody can move from this page, so a seated player here must not count as at their table.
        return None if self.is_seated else super().player_id

    async def find_subject(self) -> int:
        return await read(_featured_id)

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        return {pk: _interval() if pk == NO_TABLE else _table_state(pk) for pk in subjects}

    async def sync(self) -> None:
        state = await self.state()
        if self.subject == NO_TABLE:
            await self.send(encode(state))
        else:
            await self.send(encode(state["about"]))
            await self.send(self.frame(state))

    def frame(self, message: Message) -> str:
        self.is_seated = str(super().player_id) in message["private"]
        return (
            f'{{"type":"view","featured":"{message["code"]}","version":{message["version"]},'
            f'"table":{message["public"]},"seated":{encode(self.is_seated)}}}'
        )

    async def on_push(self, message: Message) -> None:
        # A push from the table just left may already have been on its way.
        if "close" in message or message["topic"] == self.topic(self.subject):
            await super().on_push(message)

    @classmethod
    def beats(cls, subjects: Collection[int]) -> dict[int, Message]:
        beats = TableConsumer.beats(subjects)
        if NO_TABLE in beats:
            beats[NO_TABLE] = {"version": _interval()["version"], "watching": 0}
        chosen = featured.table_code()
        return {subject: beat | {"featured": chosen} for subject, beat in beats.items()}

    def presence_topic(self) -> str:
        return self.topic(self.subject)

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        return {"next": self.switch_table}

    async def switch_table(self, message: Message) -> Message:
        left = self.topic(self.subject)
        self.subject = await self.find_subject()
        await self.unfollow(left)
        await self.follow(self.topic(self.subject))
        await self.sync()
        await self.report_presence([left, self.topic(self.subject)])
        return {}


def _featured_id() -> int:
    return featured.table_id() or NO_TABLE


def _table_state(table_id: int) -> Message:
    live = LiveTable.read(table_id)
    return views_of(live) | {"about": _about(live)}


def _about(live: LiveTable) -> Message:
    match = Match.objects.filter(table=live.table).select_related("round__tournament").first()
    return {
        "type": "about",
        "featured": live.table.code,
        "match": match and {"round": match.round.number, "number": match.number},
        "titles": match and _titles(match),
        "tournament": match and _tournament_json(match.round.tournament),
    }


def _titles(match: Match) -> dict[str, str]:
    """The table's name in each language, since all viewers share one message."""
    titles = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles[language] = match_title(match)
    return titles


def _interval() -> Message:
    """The message for when no table is playing. Its version follows the tournament it names."""
    tournament = overview.on_the_calendar().filter(is_in_person=False).first()
    if tournament is None:
        return {"type": "interval", "version": 0, "tournament": None}
    at = _resumes_at(tournament)
    in_ms = at and max(0, clocks.ms_between(timezone.now(), at))
    return {
        "type": "interval",
        "version": zlib.crc32(f"{tournament.pk}:{tournament.version}".encode()),
        "tournament": _tournament_json(tournament)
        | {"running": tournament.is_running, "in_ms": in_ms},
    }


def _resumes_at(tournament: Tournament) -> datetime | None:
    if tournament.is_running:
        return tournament.next_round_at
    return tournament.starts_at if tournament.starts_at > timezone.now() else None


def _tournament_json(tournament: Tournament) -> Message:
    return {"id": tournament.pk, "name": tournament.name}
