"""Set-ups for the browser tests of casual and practice tables."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games import deadlines
from games.models import Table
from tests.support import club


def wallets():
    return {member.username: club.chips(member) for member in Member.objects.all()}


def set_pace(**policy):
    """Hurry the tables that were opened through a page, and give them the tests' own deals."""
    Table.objects.update(deal_series="01", **policy)


@transaction.atomic  # or the running server's sweep could deal first
def carried_bank(newcomer):
    """Three of four chairs are taken, and the table lingers after a hand that nobody won."""
    club.member(newcomer)
    table = club.casual_table(club.members(3), hand_pause_ms=60_000)
    while not club.look(table).bank:
        Table.objects.update(due_at=timezone.now())
        deadlines.meet_deadline(table.pk)
        club.play_hand(table)
    return {"path": table.get_absolute_url(), "password": club.PASSWORD}
