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
        _check_open(tournament)
        entry = tournament.entries.create(player=player, paid=tournament.buy_in)
        if player.is_bot:
            wallets.grant(player, entry.paid, _key(entry, Reason.GRANT))
        key = _key(entry, Reason.BUY_IN)
        wallets.pay(player, tournament.pool_id, entry.paid, key, Reason.BUY_IN)
        save_and_announce(tournament)
        return entry


def set_bots(tournament_id: int, level: str, count: int) -> None:
    """Enter or withdraw bots until `count` of this level are in. The club pays their buy-ins."""
    with locked(tournament_id) as tournament:
        _check_open(tournament)
        entered = list(Player.objects.filter(entries__tournament=tournament, bot_level=level))
        wanted = house_bots(level, count)
        ledger.lock([ledger.mint(), *(bot.wallet_id for bot in entered + wanted)])
        for bot in set(entered) - set(wanted):
            withdraw(tournament_id, bot)
        for bot in wanted:
            join(tournament_id, bot)


def withdraw(tournament_id: int, player: Player) -> None:
    """Before the start, with a refund."""
    with locked(tournament_id) as tournament:
        if entry := tournament.entries.filter(player=player).first():
            if not tournament.is_scheduled:
                message = _("It is too late to withdraw with a refund: entries have closed.")
                raise Refusal("entries_closed", message)
            refund(tournament, entry)
            entry.delete()
            save_and_announce(tournament)


def retire(tournament_id: int, player: Player) -> None:
    """After the start: the points and the buy-in stay, and the player is not seated again."""
    with locked(tournament_id) as tournament:
        if not tournament.is_running:
            raise Refusal("not_running", _("This tournament is not playing."))
        staying = tournament.entries.filter(player=player, withdrawn_at=None)
        if staying.update(withdrawn_at=timezone.now()):
            save_and_announce(tournament)


def _check_open(tournament: Tournament) -> None:
    if not tournament.is_scheduled:
        raise Refusal("entries_closed", _("Entries for this tournament are closed."))


def refund(tournament: Tournament, entry: Entry) -> None:
    line = ledger.Line(tournament.pool_id, entry.player.wallet_id, entry.paid)
    ledger.post(_key(entry, Reason.REFUND), Reason.REFUND, [line])


def _key(entry: Entry, reason: Reason) -> str:
    # The time too, since a withdrawn entry's id can come round again in a restored database.
    joined = f"{entry.pk}:{entry.joined_at.timestamp():.0f}"
    return f"tournament:{entry.tournament_id}:entry:{joined}:{reason}"
