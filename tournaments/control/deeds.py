"""What the deeds of the control room share: finding its tables, and changing them in order."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.changes import changing
from games.live import LiveTable
from games.models import Table
from realtime.refusals import Refusal
from tournaments.models import Match, Tournament, current_matches


def check_not_paused(tournament: Tournament) -> None:
    if tournament.paused_at:
        raise Refusal("all_paused", _("The whole tournament is paused. Resume it first."))


def in_play(tournament: Tournament, match: Match | None = None) -> QuerySet[Table]:
    """All its open tables, or the one of `match`."""
    tables = Table.objects.filter(match__in=current_matches(tournament), closed_at=None)
    if match is None:
        return tables
    if not tables.filter(match=match).exists():
        raise Refusal("not_playing", _("That table is not playing."))
    return tables.filter(match=match)


def each_table(tables: QuerySet[Table]) -> Iterator[LiveTable]:
    """Changes them one by one, so read it to its end. All are locked first, in order."""
    for table in list(tables.select_for_update(no_key=True, of=["self"]).order_by("pk")):
        with changing(table.pk) as live:
            yield live
