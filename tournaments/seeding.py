"""The order of the seeds."""

from django.db.models import Value
from django.db.models.functions import Coalesce

from tournaments.formats.rating import START
from tournaments.models import Entry, Tournament


def in_seed_order(tournament: Tournament) -> list[Entry]:
    """By rating, and then by lot. Bots and newcomers stand at the starting rating."""
    entries = Entry.objects.filter(tournament=tournament)
    entries = entries.select_related("player__member", "player__rating")
    return list(entries.order_by(Coalesce("player__rating__mu", Value(START)).desc(), "-lot"))
