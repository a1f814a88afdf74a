"""The order of the seeds."""

from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Coalesce

from accounts.models import Member
from tournaments.formats.rating import START
from tournaments.models import Entry, Tournament


def in_seed_order(tournament: Tournament) -> list[Entry]:
    """By rating, and then by lot. Bots and newcomers stand at the starting rating."""
    entries = Entry.objects.filter(tournament=tournament).select_related("player")
    # Not the members themselves: each refers back to its player, and only a long garbage
    # collection would free a large event's thousands.
    suspended = Member.objects.filter(player=OuterRef("player"), is_active=False)
    entries = entries.annotate(is_suspended=Exists(suspended))  # type: ignore[no-redef]
    return list(entries.order_by(Coalesce("player__rating__mu", Value(START)).desc(), "-lot"))
