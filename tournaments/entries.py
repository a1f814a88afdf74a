"""Joining and leaving a tournament. Asking twice does it once."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import wallets
from accounts.models import Player
from banks import ledger
from banks.models import Reason
from games.house_bots import house_bots
from realtime.refusals import Refusal
from tournaments.changes import locked, save_and_announce
from tournaments.models import Entry, Tournament


def join(tournament_id: int, player: Player) -> Entry:
    with locked(tournament_id) as tournament:
        if entry := tournament.entries.filter(player=player, withdrawn_at=None).first():
            return entry
        if not tournament.is_scheduled:
            raise Refusal("entries_closed", _("Entries for this tournament are closed."))
        entry = tournament.entries.create(player=player, paid=tournament.buy_in)
        if player.is_bot:
            wallets.grant(player, entry.paid, _key(entry, Reason.GRANT))
        key = _key(entry, Reason.BUY_IN)
        wallets.pay(player, tournament.pool_id, entry.paid, key, Reason.BUY_IN)
        save_and_announce(tournament)
        return entry


def add_bots(tournament_id: int, level: str, count: int) -> None:
    """Enter bots, whose buy-ins the club pays."""
    with locked(tournament_id) as tournament:
        entered = list(tournament.entries.values_list("player", flat=True))
        for bot in house_bots(level, count, but_not=entered):
            join(tournament_id, bot)


def withdraw(tournament_id: int, player: Player) -> None:
    """Before the start, with a refund. After it, the points stay and the seating stops."""
    with locked(tournament_id) as tournament:
        entry = tournament.entries.filter(player=player, withdrawn_at=None).first()
        if entry is None:
            return
        if tournament.is_scheduled:
            refund(tournament, entry)
            entry.delete()
        elif tournament.is_running:
            entry.withdrawn_at = timezone.now()
            entry.save(update_fields=["withdrawn_at"])
        else:
            raise Refusal("tournament_over", _("This tournament is over."))
        save_and_announce(tournament)


def refund(tournament: Tournament, entry: Entry) -> None:
    line = ledger.Line(tournament.pool_id, entry.player.wallet_id, entry.paid)
    ledger.post(_key(entry, Reason.REFUND), Reason.REFUND, [line])


def _key(entry: Entry, reason: Reason) -> str:
    # The time too, since a withdrawn entry's id can come round again in a restored database.
    joined = f"{entry.pk}:{entry.joined_at.timestamp():.0f}"
    return f"tournament:{entry.tournament_id}:entry:{joined}:{reason}"
