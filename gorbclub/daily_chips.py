"""A small daily top-up, so that a member who has lost everything can play again."""

from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from accounts.models import Club, Player
from banks import ledger
from banks.models import Currency, Posting, Reason
from tournaments.models import Tournament


def top_up_if_broke(player: Player, club: Club) -> int:
    """Bring the member's chips up to the club's daily amount, once a day. Returns how many."""
    today = timezone.localdate(timezone=ZoneInfo(club.time_zone))
    key = f"player:{player.pk}:daily:{today}"

    def owed() -> int:
        short = club.daily_chips - ledger.balance(player.wallet_id)
        if short <= 0 or Posting.objects.filter(key=key).exists():
            return 0
        return max(0, short - _chips_put_by(player))

    if not owed():  # nearly always, and then no lock is taken
        return 0
    with transaction.atomic():
        mint = ledger.mint()
        ledger.lock([mint, player.wallet_id])
        if amount := owed():
            ledger.post(key, Reason.DAILY, [ledger.Line(mint, player.wallet_id, amount)])
        return amount


def _chips_put_by(player: Player) -> int:
    """Chips that are out of the wallet, but can be taken back."""
    stacks = player.seats.filter(left_at=None, stack__currency=Currency.CLUB)
    entries = player.entries.filter(tournament__status=Tournament.Status.SCHEDULED)
    return int(
        stacks.aggregate(chips=Sum("stack__balance", default=0))["chips"]
        + entries.aggregate(chips=Sum("paid", default=0))["chips"]
    )
