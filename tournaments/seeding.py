"""The order of the seeds."""

from tournaments.models import Entry, Tournament


def in_seed_order(tournament: Tournament) -> list[Entry]:
    return list(tournament.entries.select_related("player__member").order_by("-lot"))
