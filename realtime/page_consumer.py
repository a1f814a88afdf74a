"""The base of sockets that tell open pages to fetch themselves again."""

from collections.abc import Collection, Mapping

from realtime.consumer import LiveConsumer
from realtime.hub import hub
from realtime.layer import Message
from realtime.messages import changed

REFRESHES_PER_SECOND = 25
"""That all the pages on one subject may cost a process."""


class PageConsumer(LiveConsumer):
    """A crowd is told how thinly to spread its fetches, or it would starve the tables."""

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        return {subject: changed(version) for subject, version in cls.versions(subjects).items()}

    def frame(self, message: Message) -> str:
        text = super().frame(message)
        seconds = len(hub().listeners(self.topic(self.subject))) // REFRESHES_PER_SECOND
        return f'{text.removesuffix("}")},"spread_seconds":{seconds}}}' if seconds else text
