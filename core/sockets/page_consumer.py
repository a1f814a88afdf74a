"""The base of sockets that tell open pages to fetch themselves again."""

from collections.abc import Collection, Mapping
from functools import cached_property
from urllib.parse import parse_qs

from core.sockets.consumer import LiveConsumer
from core.sockets.hub import hub
from core.sockets.layer import Message
from core.sockets.messages import changed_push

CROWD = 50
"""So many pages open on one subject, in one process."""
REFRESHES_PER_SECOND = 20
"""Of a whole crowd."""


class PageConsumer(LiveConsumer):
    """A page that can wait its turn connects with `?patient=page`, and its miniatures with
    `?patient=tables`.

    A crowd of those would starve the tables, so it learns of changes only from heartbeats, and is
    told over how many seconds to spread its fetches.
    """

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        return {
            subject: changed_push(version) for subject, version in cls.versions(subjects).items()
        }

    async def on_open(self) -> None:
        if self._patient == ["page"]:
            await self.follow(self._pages)

    async def on_push(self, message: Message) -> None:
        if "close" in message or not self._spread_seconds():
            await super().on_push(message)

    async def send(self, text: str) -> None:  # type: ignore[override]
        if seconds := self._spread_seconds():  # added to JSON that is encoded once for all
            text = f'{text.removesuffix("}")},"spread_seconds":{seconds}}}'
        await super().send(text)

    @cached_property
    def _patient(self) -> list[str] | None:
        return parse_qs(self.scope["query_string"].decode("latin-1")).get("patient")

    @cached_property
    def _pages(self) -> str:
        """A topic on which nothing is said. The hub counts who follows it."""
        return f"{self.topic(self.subject)}.pages"

    def _spread_seconds(self) -> int:
        pages = len(hub().listeners(self._pages)) if self._patient else 0
        return pages // REFRESHES_PER_SECOND if pages >= CROWD else 0
