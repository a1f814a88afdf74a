"""What a merge does with each foreign key to a player or a member. A test keeps this complete."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

from django.apps import apps
from django.db.models import Exists, OuterRef, QuerySet, UniqueConstraint

from accounts.models import Member, Player


class Rule(Enum):
    MOVE = auto()
    """The rows pass to the record that stays."""
    MOVE_OR_DELETE = auto()
    """The same, but a row that would repeat one of that record's is deleted."""
    MOVE_OR_KEEP = auto()
    """The same, but such a row is left where it is."""
    DELETE = auto()
    KEEP = auto()
    """The rows are left. Whatever shows them to their owner must read `Player.records`."""
    SPECIAL = auto()
    """`services` calls code of its own for these."""


RULES = {
    # Play
    "games.Seat.player": Rule.MOVE,
    "games.Seat.backer": Rule.MOVE,
    "games.Seat.replaced_by": Rule.MOVE,
    "games.Contribution.player": Rule.KEEP,  # a part of a deal's proof, and one for every hand
    "games.TableInvitation.sender": Rule.DELETE,
    "games.TableInvitation.recipient": Rule.DELETE,
    "coach.Review.player": Rule.MOVE_OR_DELETE,
    "gorbclub.Career.player": Rule.SPECIAL,
    # Tournaments
    "tournaments.Entry.player": Rule.MOVE,
    "tournaments.WaitingListEntry.player": Rule.MOVE,
    "tournaments.Placing.player": Rule.MOVE,
    "tournaments.Scorecard.entered_by": Rule.MOVE,
    "tournaments.Scorecard.disputed_by": Rule.MOVE,
    "tournaments.Scorecard.confirmed_by": Rule.MOVE,
    "tournaments.KeptApart.one": Rule.SPECIAL,
    "tournaments.KeptApart.other": Rule.SPECIAL,
    "tournaments.Rating.player": Rule.SPECIAL,
    "tournaments.FinalRow.player": Rule.SPECIAL,
    # Messages
    "chat.Line.author": Rule.MOVE_OR_KEEP,
    "chat.Report.reporter": Rule.MOVE_OR_KEEP,
    "chat.Mute.listener": Rule.MOVE_OR_DELETE,
    "chat.Mute.muted": Rule.MOVE_OR_DELETE,
    "accounts.Notice.member": Rule.MOVE_OR_DELETE,
    "accounts.TopicChoice.member": Rule.MOVE_OR_DELETE,
    # Names
    "accounts.Member.player": Rule.KEEP,
    "accounts.Player.merged_into": Rule.MOVE,
    "accounts.FormerName.member": Rule.MOVE,
    "accounts.Photo.player": Rule.SPECIAL,
    # No way into the record that goes may become a way into the one that stays.
    "accounts.Token.member": Rule.DELETE,
    "accounts.PushSubscription.member": Rule.DELETE,
    "accounts.IdempotencyKey.member": Rule.DELETE,
    "accounts.Application.member": Rule.DELETE,
    "accounts.SignInLink.member": Rule.DELETE,
    "accounts.SignInLink.made_by": Rule.DELETE,
    "accounts.SignInLink.confirmed_by": Rule.KEEP,
    "accounts.Handover.member": Rule.DELETE,
    "accounts.Delivery.member": Rule.DELETE,
    "accounts.Recipient.member": Rule.DELETE,
    "account.EmailAddress.user": Rule.DELETE,
    "mfa.Authenticator.user": Rule.DELETE,
    "accounts.MergeRequest.member": Rule.SPECIAL,
    "accounts.MergeRequest.into": Rule.SPECIAL,
    "accounts.MergeRequest.made_by": Rule.SPECIAL,
    # The log says which account did what, and to which.
    "accounts.AuditEntry.player": Rule.KEEP,
    "accounts.AuditEntry.organizer": Rule.KEEP,
    "accounts.Handover.organizer": Rule.KEEP,
    "tournaments.Ruling.organizer": Rule.KEEP,
    "chat.Report.organizer": Rule.KEEP,
    "accounts.MailServer.set_up_by": Rule.KEEP,
    "accounts.MailServer.approved_by": Rule.KEEP,
    "admin.LogEntry.user": Rule.KEEP,
}


def apply(stays: Member, goes: Member) -> None:
    """Move and delete rows by the rules. The caller has dealt with shared tournaments."""
    for label, rule in RULES.items():
        if rule in (Rule.KEEP, Rule.SPECIAL):
            continue
        model, _dot, column = label.rpartition(".")
        rows = apps.get_model(model)._base_manager.all()
        is_of_players = rows.model._meta.get_field(column).related_model is Player
        new, old = (each.player_id if is_of_players else each.pk for each in (stays, goes))
        own = rows.filter(**{column: old})
        if rule is Rule.DELETE:
            own.delete()
            continue
        if rule is not Rule.MOVE:
            for twin in _twins(rows.filter(**{column: new}), column):
                if rule is Rule.MOVE_OR_DELETE:
                    own.filter(twin).delete()
                else:
                    own = own.exclude(twin)
        own.update(**{column: new})


def _twins(others: QuerySet[Any], column: str) -> Iterator[Exists]:
    """For each unique constraint on `column`, a test of whether a row has a twin in `others`."""
    for constraint in others.model._meta.constraints:
        if isinstance(constraint, UniqueConstraint) and column in constraint.fields:
            same = {name: OuterRef(name) for name in constraint.fields if name != column}
            yield Exists(others.filter(**same))
