"""Inviting a member to a table, and answering. Repeating any of these has no further effect."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import Player
from core import rate_limits
from core.errors import Refusal
from games.company import notices, seating, standing
from games.lifecycle import casual
from games.models import Table, TableInvitation

SENDER_RATE = (20, 3600)
"""One member may send this many invitations in this many seconds."""
PAIR_RATE = (3, 3600)
"""And this many of them to the same member."""


def invitable(sender_id: int) -> QuerySet[Player]:
    """The other members who could answer: not suspended, closed, or only a name from a list."""
    members = Player.objects.filter(member__is_active=True).exclude(pk=sender_id)
    return members.exclude(member__in=membership.unclaimed())


@transaction.atomic
def invite(sender: Player, recipient_id: int) -> Table:
    """Invite a member to the sender's table, or to a new one, and return the table.

    A sender who is muted gets the same answer as any other, since a mute is secret.
    """
    recipient = invitable(sender.pk).filter(pk=recipient_id).first()
    if recipient is None:
        raise Refusal("not_invitable", _("This player cannot be invited."))
    theirs = standing.to_answer().filter(sender=recipient, recipient=sender).first()
    if theirs and not seating.busy([sender.pk]):  # each has asked the other
        return accept(sender, theirs.pk)

    table = seating.lock(sender.pk)
    pair = {"sender": sender, "recipient": recipient}
    if table and (
        table.seats.filter(player=recipient, left_at=None).exists()
        or standing.standing().filter(**pair, is_declined=False).exists()
    ):
        return table
    _check_both_can_play(sender, recipient, table)
    too_many = _("You have sent many invitations. Try again later.")
    rate_limits.enforce(f"invite:{sender.pk}:{recipient.pk}", PAIR_RATE, message=too_many)
    rate_limits.enforce(f"invite:{sender.pk}", SENDER_RATE, message=too_many)

    table = table or seating.open_for_fun(sender, is_listed=False)
    TableInvitation.objects.filter(**pair).delete()
    notices.invited(TableInvitation.objects.create(table=table, **pair))
    standing.tell_pages(sender.pk, recipient.pk)
    return table


def _check_both_can_play(sender: Player, recipient: Player, table: Table | None) -> None:
    if seating.busy([recipient.pk]):
        message = _("%(name)s is in a game just now. Try again later.")
        raise Refusal("in_a_game", message % {"name": recipient.name})
    if table and not seating.with_room().filter(pk=table.pk).exists():
        raise Refusal("table_full", _("Your table has no free chair."))
    if table and table.seats.filter(player=sender, left_at=None, is_leaving=True).exists():
        raise Refusal(
            "seated_elsewhere", _("You are leaving your table. Wait for the hand to end.")
        )


@transaction.atomic
def accept(player: Player, invitation_id: int) -> Table:
    """Seat the player, who gives up any table at which they were only waiting."""
    received = TableInvitation.objects.filter(pk=invitation_id, recipient=player)
    if invitation := received.select_related("table").first():
        table = invitation.table
        own = seating.lock(player.pk, [table.pk])
        if own == table:
            return table
        if standing.to_answer().filter(pk=invitation.pk).exists():
            seating.walk_away(player, own, table)
            casual.sit(table.pk, player.pk)
            standing.tell_pages(invitation.sender_id, player.pk)
            return table
    raise Refusal("invitation_over", _("This invitation is no longer open."))


@transaction.atomic
def decline(player: Player, invitation_id: int) -> None:
    for invitation in standing.to_answer().filter(pk=invitation_id, recipient=player):
        TableInvitation.objects.filter(pk=invitation.pk).update(is_declined=True)
        standing.tell_pages(invitation.sender_id, player.pk)


def forget(player: Player) -> None:
    TableInvitation.objects.filter(Q(sender=player) | Q(recipient=player)).delete()
