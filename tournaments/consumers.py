from collections.abc import Collection, Mapping

from realtime.layer import Message
from realtime.messages import changed
from realtime.page_consumer import PageConsumer
from tournaments import changes
from tournaments.models import Tournament


class TournamentConsumer(PageConsumer):
    """Says only that the tournament changed. The page then fetches itself, in its own language."""

    topic = staticmethod(changes.topic)

    def find_subject(self) -> int | None:
        return Tournament.objects.filter(pk=self.route["pk"]).values_list("pk", flat=True).first()

    def load(self) -> Message:
        return changed(self.versions([self.subject])[self.subject])

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return dict(Tournament.objects.filter(pk__in=subjects).values_list("pk", "version"))
