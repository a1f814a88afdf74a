"""Chips that go into and out of a player's wallet."""

from django.db import transaction
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import changes
from accounts.models import AuditEntry, Member, Player
from banks import ledger
from banks.models import Account, Posting, Reason
from core.errors import Refusal


def pay(player: Player, account: int, amount: int, key: str, reason: Reason) -> Posting | None:
    """Move chips from the player's wallet to `account`, or refuse if there are too few."""
    try:
        return ledger.post(key, reason, [ledger.Line(player.wallet_id, account, amount)])
    except ledger.NotEnoughChipsError as short:
        raise _too_few(short.needed, short.balance) from None


def check_covers(player: Player, amount: int) -> None:
    """Refuse if the wallet holds less than `amount`. Only the wallet's lock keeps that true."""
    if (balance := ledger.balance(player.wallet_id)) < amount:
        raise _too_few(amount, balance)


def _too_few(needed: int, balance: int) -> Refusal:
    message = _("Not enough chips: this takes {needed}, and the wallet holds {balance}.")
    return Refusal("not_enough_chips", format_lazy(message, needed=needed, balance=balance))


def grant(player: Player, amount: int, key: str) -> Posting | None:
    return ledger.post(key, Reason.GRANT, [ledger.Line(ledger.mint(), player.wallet_id, amount)])


@transaction.atomic
def adjust(player: Player, amount: int, reason: str, by: Member, token: str) -> None:
    """Give chips, or take them if `amount` is negative. A repeat of a `token` is ignored."""
    # The record may have just been merged into another, and its own wallet is then never read.
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk).current
    key = f"player:{player.pk}:adjust:{token}:{amount}"
    if amount > 0:
        posting = grant(player, amount, key)
    else:
        posting = pay(player, ledger.mint(), -amount, key, Reason.DEDUCTION)
    if posting:
        balance = Account.objects.values_list("balance", flat=True).get(pk=player.wallet_id)
        details = {"organizer": by, "player": player, "detail": f"{amount:+}", "reason": reason}
        details["changes"] = changes.write((_("Wallet"), balance - amount, balance))
        AuditEntry.objects.get_or_create(
            posting=posting, action=AuditEntry.Action.CHIPS, defaults=details
        )


def successors() -> dict[int, int]:
    """For the wallet of each record that was merged away, the wallet that took its place."""
    merged = Player.objects.filter(merged_into__isnull=False)
    return dict(merged.values_list("wallet", "merged_into__wallet"))
