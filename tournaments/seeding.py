"""The order of the seeds."""

from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce

from realtime import prepared
from tournaments.formats.rating import START
from tournaments.models import Entry, Tournament


def in_seed_order(tournament: Tournament) -> list[Entry]:
    """By rating, and then by lot. Bots and newcomers stand at the starting rating."""
    return _entries(tournament.pk)


@prepared.Query
def _entries(tournament_id: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(tournament=tournament_id)
    entries = entries.select_related("player__member", "player__rating")
    return entries.order_by(Coalesce("player__rating__mu", Value(START)).desc(), "-lot")
