"""A season's table: worked out from results while it is open, and read back once it is closed."""

from collections import defaultdict
from dataclasses import asdict
from fractions import Fraction

from django.db.models import QuerySet

from accounts.models import Player
from tournaments.formats.season import Countback, Finish, Row, table
from tournaments.models import Entry, FinalRow, Season, Tournament
from tournaments.models.seasons import club_today


def current_season() -> Season | None:
    """The latest to have begun, or else the first to come."""
    return Season.objects.filter(first_day__lte=club_today()).first() or Season.objects.last()


def table_of(season: Season) -> list[Row]:
    if season.closed_at:
        return [thawed(stored) for stored in season.final_rows.all()]
    return table(fields_of(season), season.best_of)


def fields_of(season: Season) -> dict[int, list[int]]:
    return fields_in(season.tournaments())


def fields_in(tournaments: QuerySet[Tournament]) -> dict[int, list[int]]:
    """For each finished tournament, in order, the people who took part, from the winner down."""
    finished = tournaments.filter(status=Tournament.Status.FINISHED)
    entries = (
        Entry.objects.filter(tournament__in=finished, took_part=True, is_program=False)
        .exclude(player__kind=Player.Kind.BOT)
        .order_by("tournament__starts_at", "tournament", "place")
    )
    fields = defaultdict(list)
    for tournament, player in entries.values_list("tournament", "player"):
        fields[tournament].append(player)
    return dict(fields)


def rows_of(player: Player) -> list[tuple[Season, Row]]:
    """In the current season and in every closed one, the latest first."""
    closed = player.final_rows.select_related("season").order_by("-season__first_day")
    rows = [(stored.season, thawed(stored)) for stored in closed]
    if (season := current_season()) and not season.closed_at:
        return [(season, row) for row in table_of(season) if row.player == player.pk] + rows
    return rows


def frozen(season: Season, row: Row) -> FinalRow:
    return FinalRow(
        season=season,
        player_id=row.player,
        place=row.place,
        is_shared=row.is_shared,
        points=str(row.points),
        finishes=[asdict(finish) for finish in row.finishes],
        countback=asdict(row.countback) if row.countback else None,
    )


def thawed(stored: FinalRow) -> Row:
    return Row(
        stored.player_id,
        stored.place,
        Fraction(stored.points),
        [Finish(**finish) for finish in stored.finishes],
        stored.is_shared,
        Countback(**stored.countback) if stored.countback else None,
    )
