"""Set-ups for the browser tests of casual and practice tables."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from accounts.wallets import grant, pay
from banks import ledger
from banks.models import Reason
from games.engine import deadlines
from games.lifecycle import casual
from games.models import Table
from tests.scenes import club_scenes
from tests.support import club


def wallets():
    return {member.username: club.chips(member) for member in Member.objects.all()}


def leave_in_wallet(name, chips):
    person = Member.objects.get(username=name)
    spent = club.chips(person) - chips
    if spent > 0:
        pay(person.player, ledger.mint(), spent, f"spent:{name}:{chips}", Reason.DEDUCTION)
    else:
        grant(person.player, -spent, f"given:{name}:{chips}")


def set_pace(**policy):
    """Hurry the tables that were opened through a page, and give them fixed deals."""
    club.alter(Table.objects.all(), commitment=None, **policy)


@transaction.atomic  # or the running server's sweep could deal first
def carried_bank(newcomer):
    """Three of four chairs are taken, and the table lingers after a hand that nobody won."""
    club.member(newcomer)
    table = club.casual_table(club.members(3), hand_pause_ms=60_000)
    while not club.look(table).bank:
        club.alter(Table.objects.all(), due_at=timezone.now())
        deadlines.meet_deadline(table.pk)
        club.play_hand(table)
    return {"path": table.get_absolute_url(), "password": club.PASSWORD}


@transaction.atomic
def after_a_loss_to_own_bot(name, wallet):
    """A member and their bot linger after a hand that leaves them with 90 and 110."""
    session = club_scenes.sessions([name])[name]
    person = Member.objects.get(username=name)
    table = club.casual_table([person], hand_pause_ms=600_000)
    casual.add_bot(table.pk, person.player_id, "greedy", 1)
    while not (live := club.look(table)).hand or not live.hand.finished_at:
        if live.to_move and live.to_move.player == person.player:
            club.play(table)
        else:
            club.alter(Table.objects.all(), due_at=timezone.now())
            deadlines.meet_deadline(table.pk)
    leave_in_wallet(name, wallet)
    return {"path": table.get_absolute_url(), "session": session}
