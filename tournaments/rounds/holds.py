"""What keeps the next round, or the prizes, waiting although their time has come."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from tournaments.models import Call, Tournament

LONGEST_CALL = timedelta(minutes=10)


def by_calls(tournament: Tournament) -> datetime | None:
    """When the last unanswered call for the organizer runs out, if that is yet to come."""
    unanswered = Call.objects.filter(entry__tournament=tournament, answered_at=None)
    latest = unanswered.filter(at__gt=timezone.now() - LONGEST_CALL).aggregate(at=Max("at"))["at"]
    return latest + LONGEST_CALL if latest else None
