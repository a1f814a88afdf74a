from collections.abc import Collection, Mapping

from core.db.reader import read
from core.sockets.page_consumer import PageConsumer
from tournaments import changes
from tournaments.models import Tournament


class TournamentConsumer(PageConsumer):
    """Says only that the tournament changed. The page then fetches itself, in its own language."""

    topic = staticmethod(changes.topic)

    async def find_subject(self) -> int | None:
        asked = Tournament.objects.filter(pk=self.route["pk"])
        return await read(asked.values_list("pk", flat=True).first)

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return dict(Tournament.objects.filter(pk__in=subjects).values_list("pk", "version"))
