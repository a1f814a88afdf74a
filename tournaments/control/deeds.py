"""What every deed of the control room needs: a running event, its tables, and an audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import AuditEntry, Member, Player
from games.changes import changing
from games.live import LiveTable
from games.models import Table
from realtime.refusals import Refusal
from tournaments.changes import locked
from tournaments.models import Match, Tournament

LONGEST_DETAIL = 200


@contextmanager
def running(tournament_id: int) -> Iterator[Tournament]:
    with locked(tournament_id) as tournament:
        check_running(tournament)
        yield tournament


def check_running(tournament: Tournament) -> None:
    if not tournament.is_running:
        raise Refusal("not_running", _("This tournament is not playing."))


def check_not_paused(tournament: Tournament) -> None:
    if tournament.paused_at:
        raise Refusal("all_paused", _("The whole tournament is paused. Resume it first."))


def current_matches(tournament: Tournament) -> QuerySet[Match]:
    return Match.objects.filter(round__tournament=tournament, round__number=tournament.round_number)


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


def is_repeat(by: Member, deed: AuditEntry.Deed, token: str) -> bool:
    """Ask with the tournament locked, so that the second of two taps waits for the first.

    Ask before any check, too: what was done must not be refused because things have moved on.
    """
    return AuditEntry.objects.filter(organizer=by, deed=deed, token=token).exists()


def record(
    tournament: Tournament,
    by: Member,
    deed: AuditEntry.Deed,
    *details: str,
    match: Match | None = None,
    player: Player | None = None,
    reason: str = "",
    token: str = "",
) -> None:
    if match:
        where = {"round": tournament.round_number, "number": match.number}
        details = (_("Round %(round)s, table %(number)s") % where, *details)
    detail = f"{tournament.name}: {', '.join(details)}" if details else tournament.name
    AuditEntry.objects.create(
        organizer=by,
        deed=deed,
        player=player,
        detail=detail[:LONGEST_DETAIL],
        reason=reason,
        token=token,
        is_own_table=bool(match and by and match.is_own_table_of(by)),
    )


def round_name(number: int) -> str:
    return _("Round %(number)s") % {"number": number}
