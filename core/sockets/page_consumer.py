"""The base consumer for live pages, which fetch themselves again when told of a change."""

from collections.abc import Collection, Mapping
from functools import cached_property
from urllib.parse import parse_qs

from core.sockets.consumer import LiveConsumer
from core.sockets.hub import hub
from core.sockets.layer import Message
from core.sockets.messages import changed_push

CROWD_SIZE = 50
"""With this many pages open on one subject in one process, their fetches are spread out."""
REFRESHES_PER_SECOND = 20
"""How many fetches such a crowd should make in all."""


class PageConsumer(LiveConsumer):
    """Sends only the version of its subject.

    A page that can wait for news connects with `?patient=page`, and its miniature tables with
    `?patient=tables`. If a crowd of those fetched at once, they would starve the tables. So a crowd
    learns of changes only from heartbeats, which say over how many seconds to spread the fetches.
    """

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        return {
            subject: changed_push(version) for subject, version in cls.versions(subjects).items()
        }

    async def on_open(self) -> None:
        if self._patient == ["page"]:
            await self.follow(self._pages_topic)

    async def on_push(self, message: Message) -> None:
        if "close" in message or not self._spread_seconds():
            await super().on_push(message)

    async def send(self, text: str) -> None:  # type: ignore[override]
        if seconds := self._spread_seconds():  # spliced in, as the JSON is encoded once for all
            text = f'{text.removesuffix("}")},"spread_seconds":{seconds}}}'
        await super().send(text)

    @cached_property
    def _patient(self) -> list[str] | None:
        return parse_qs(self.scope["query_string"].decode("latin-1")).get("patient")

    @cached_property
    def _pages_topic(self) -> str:
        """A topic with no pushes. Pages follow it only so that the hub can count them."""
        return f"{self.topic(self.subject)}.pages"

    def _spread_seconds(self) -> int:
        pages = len(hub().listeners(self._pages_topic)) if self._patient else 0
        return pages // REFRESHES_PER_SECOND if pages >= CROWD_SIZE else 0
