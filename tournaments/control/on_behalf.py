"""What an organizer does for players: checks them in, marks them as back, keeps two apart."""

from django.db import transaction

from accounts.models import AuditEntry, Member, Player
from tournaments import entries
from tournaments.changes import locked
from tournaments.control.deeds import LONGEST_DETAIL, record
from tournaments.models import KeptApart

Deed = AuditEntry.Deed


def check_in(tournament_id: int, player: Player, by: Member) -> None:
    with locked(tournament_id) as tournament:
        lists = (tournament.entries, tournament.waiters)
        if not any(each.filter(player=player, is_checked_in=True).exists() for each in lists):
            entries.check_in(tournament_id, player)
            record(tournament, by, Deed.CHECK_IN, player=player)


def come_back(tournament_id: int, player: Player, by: Member) -> None:
    with locked(tournament_id) as tournament:
        if not tournament.entries.filter(player=player, is_away=False, withdrawn_at=None).exists():
            entries.come_back(tournament_id, player)
            record(tournament, by, Deed.BACK, player=player)


@transaction.atomic
def keep_apart(pair: KeptApart, by: Member) -> None:
    pair.save()
    _record_pair(pair, Deed.KEPT_APART, by)


@transaction.atomic
def reunite(pair: KeptApart, by: Member) -> None:
    if KeptApart.objects.filter(pk=pair.pk).delete()[0]:
        _record_pair(pair, Deed.REUNITED, by)


def _record_pair(pair: KeptApart, deed: AuditEntry.Deed, by: Member) -> None:
    detail = f"{pair.tournament.name}: {pair}" if pair.tournament else str(pair)
    AuditEntry.objects.create(organizer=by, deed=deed, detail=detail[:LONGEST_DETAIL])
