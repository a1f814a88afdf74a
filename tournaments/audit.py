"""Writes audit log entries about tournaments, in the transaction of the action that they record."""

from django.utils.translation import gettext as _

from accounts.models import AuditEntry, Member, Player
from tournaments.models import Match, Tournament, TournamentSettings

Action = AuditEntry.Action

MAX_DETAIL_LENGTH = 200


def record(
    subject: TournamentSettings | None,
    by: Member,
    action: AuditEntry.Action,
    *details: str,
    match: Match | None = None,
    player: Player | None = None,
    changes: str = "",
    reason: str = "",
    token: str = "",
    is_own_table: bool = False,
) -> None:
    """Log an action on a tournament or a series.

    A `match` is named in the entry, which is marked if the organizer played in it.
    `changes` comes from `accounts.changes`.
    """
    if match:
        details = (table_name(match), *details)
        is_own_table = bool(by) and match.is_own_table_of(by)
    name = subject.name if subject else ""
    if isinstance(subject, Tournament) and subject.series_id:
        name = str(subject)  # with its date
    parts = name, ", ".join(details)
    AuditEntry.objects.create(
        organizer=by,
        action=action,
        player=player,
        detail=": ".join(filter(None, parts))[:MAX_DETAIL_LENGTH],
        changes=changes,
        reason=reason,
        token=token,
        is_own_table=is_own_table,
    )


def is_repeat(by: Member, action: AuditEntry.Action, token: str) -> bool:
    """Whether the form with this token has already been acted on.

    Call it with the tournament locked, so that the second of two taps waits for the first. Call it
    before any other check, so that a repeat is not refused because things have moved on.
    """
    return AuditEntry.objects.filter(organizer=by, action=action, token=token).exists()


def round_name(number: int) -> str:
    return _("Round %(number)s") % {"number": number}


def table_name(match: Match) -> str:
    where = {"round": match.round.number, "number": match.number}
    name = _("Round %(round)s, table %(number)s") % where
    return name + ", " + _("shoot-out") if match.is_shootout else name
