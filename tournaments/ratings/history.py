"""Reads tournaments' results into the plain ranks that ratings are computed from."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from tournaments.formats.rating import Ranks, rated_tables
from tournaments.models import Tournament
from tournaments.results import snapshots


@dataclass(frozen=True)
class RatedTables:
    tables: list[Ranks]
    entries: dict[int, int]
    """Entry ids by player id."""


def rated_tournaments() -> QuerySet[Tournament]:
    """Return the rated tournaments in the order that they are rated in."""
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED, is_rated=True)
    return finished.order_by("ended_at", "pk")


def rated_after(tournament: Tournament) -> QuerySet[Tournament]:
    at = tournament.ended_at
    return rated_tournaments().filter(Q(ended_at__gt=at) | Q(ended_at=at, pk__gt=tournament.pk))


def played_in(snapshot: snapshots.Snapshot) -> RatedTables:
    people = {pk: entry.player_id for pk, entry in snapshot.entries.items() if entry.is_a_person}
    tables = rated_tables(
        snapshot.state, snapshot.tournament.format_rules.points(snapshot.state), people
    )
    return RatedTables(tables, {player: entry for entry, player in people.items()})


def everything_played() -> Iterator[tuple[int, RatedTables]]:
    """Yield each rated tournament's id and tables, in order."""
    for pk in list(rated_tournaments().values_list("pk", flat=True)):
        yield pk, played_in(snapshots.take(Tournament.objects.get(pk=pk)))
