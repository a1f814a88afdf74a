"""What an organizer does for players: checks them in, marks them as back, keeps two apart."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import changes
from accounts.models import Member, Player
from tournaments.audit import Action, record
from tournaments.entries import registration
from tournaments.locking import locked
from tournaments.models import KeptApart


def check_in(tournament_id: int, player: Player, by: Member) -> None:
    with locked(tournament_id) as tournament:
        lists = (tournament.entries, tournament.waiting_list)
        if not any(each.filter(player=player, is_checked_in=True).exists() for each in lists):
            registration.check_in(tournament_id, player, at_the_door=True)
            record(tournament, by, Action.CHECK_IN, player=player)


def come_back(tournament_id: int, player: Player, by: Member) -> None:
    with locked(tournament_id) as tournament:
        if not tournament.entries.filter(player=player, is_away=False, retired_at=None).exists():
            registration.come_back(tournament_id, player)
            record(tournament, by, Action.BACK, player=player)


@transaction.atomic
def keep_apart(pair: KeptApart, by: Member) -> None:
    before, edit = KeptApart.objects.filter(pk=pair.pk).first(), ""
    if before:
        old, new = (each.tournament or _("Every tournament") for each in (before, pair))
        edit = changes.write(
            (_("players"), str(before), str(pair)),
            (_("tournament"), old, new),
        )
    pair.save()
    record(pair.tournament, by, Action.KEPT_APART, str(pair), changes=edit)


@transaction.atomic
def reunite(pair: KeptApart, by: Member) -> None:
    if KeptApart.objects.filter(pk=pair.pk).delete()[0]:
        record(pair.tournament, by, Action.REUNITED, str(pair))
