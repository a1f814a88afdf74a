"""A member's entries and waiting-list places in the tournaments that have not ended."""

from dataclasses import dataclass, field

from django.db.models import Value

from accounts.models import Member
from tournaments.models import Tournament


@dataclass(frozen=True)
class OwnTournaments:
    """Each set holds the ids of tournaments."""

    entered: set[int] = field(default_factory=set)
    waiting: set[int] = field(default_factory=set)
    checked_in: set[int] = field(default_factory=set)


def own_tournaments(member: Member | None) -> OwnTournaments:
    own = OwnTournaments()
    if member is None:
        return own
    columns = "tournament", "is_checked_in"
    # This is a subquery because a join would read every entry that the member has ever had.
    to_end = Tournament.objects.filter(ended_at=None)
    entries = member.player.entries.filter(tournament__in=to_end, retired_at=None)
    waits = member.player.waits.order_by().values_list(*columns, Value(True))
    for pk, is_checked_in, is_waiting in entries.values_list(*columns, Value(False)).union(waits):
        (own.waiting if is_waiting else own.entered).add(pk)
        if is_checked_in:
            own.checked_in.add(pk)
    return own
