"""Labelling a member's account as a bot, and what that does to its entries.

Results that it already has stay as they were counted, so nobody's rating or season changes.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import membership, notices
from accounts.models import AuditEntry, Member, Player
from core.errors import Refusal
from games.current_seats import has_a_chair
from tournaments.entries import player_locks, registration
from tournaments.locking import locked, save_and_publish
from tournaments.models import Tournament

LABELLED = notices.declare(
    "labelled", _("An organizer has labelled your account as a bot: %(reason)s")
)
UNLABELLED = notices.declare(
    "unlabelled", _("An organizer has taken the bot label off your account: %(reason)s")
)


def check_may_declare(member: Member) -> None:
    _check_may_change(member, Player.Kind.PROGRAM)
    # Or one who was doing badly could keep the event out of the ratings.
    if (
        event := registration.tournaments_of(member.player)
        .filter(status=Tournament.Status.RUNNING)
        .first()
    ):
        message = _("You are in “%(name)s”, which is playing now. Wait until it ends.")
        raise Refusal("in_tournament", message % {"name": event.name})


def tournaments_lost(player: Player) -> QuerySet[Tournament]:
    """Those that the label would take the player out of."""
    return registration.tournaments_of(player).filter(programs_allowed=False)


@transaction.atomic
def declare(member: Member) -> None:
    """By the member, who cannot take it back."""
    member, events = _lock(member)
    if not member.player.is_program:
        membership.check_active(member)
        check_may_declare(member)
        _change(member.player, Player.Kind.PROGRAM, events)
        AuditEntry.objects.create(action=AuditEntry.Action.DECLARED, player=member.player)


@transaction.atomic
def set_label(member: Member, is_program: bool, reason: str, by: Member) -> None:
    member, events = _lock(member)
    player, kind = member.player, Player.Kind.PROGRAM if is_program else Player.Kind.MEMBER
    if player.kind == kind:
        return
    if by == member:
        raise Refusal("forbidden", _("You cannot do that to your own account."))
    if not reason.strip():
        raise Refusal("no_reason", _("Give a reason."))
    _check_may_change(member, kind)
    _change(player, kind, events)
    action = AuditEntry.Action.LABELLED if is_program else AuditEntry.Action.UNLABELLED
    done = AuditEntry.objects.create(organizer=by, action=action, player=player, reason=reason)
    news = LABELLED if is_program else UNLABELLED
    notices.send(news, [player.pk], str(done.pk), player.get_absolute_url(), reason=reason)


def _check_may_change(member: Member, kind: Player.Kind) -> None:
    membership.check_open(member)
    if kind == Player.Kind.PROGRAM and member.role == Member.Role.ORGANIZER:
        raise Refusal("bot_organizer", membership.NO_BOT_ORGANIZERS)
    if has_a_chair(member.player_id):  # the others there sat down with what the label then said
        raise Refusal("seated", _("The label cannot change while the account is at a table."))


def _change(player: Player, kind: Player.Kind, events: list[Tournament]) -> None:
    player.kind = kind
    player.save(update_fields=["kind"])
    player_locks.lock_wallets(player, events)
    for event in events:
        if player.is_program and not event.programs_allowed:
            (registration.withdraw if event.is_scheduled else registration.retire)(event.pk, player)
        with locked(event.pk) as tournament:
            # An event that a program has played any of stays a program's.
            if player.is_program or tournament.is_scheduled:
                tournament.entries.filter(player=player).update(is_program=player.is_program)
            save_and_publish(tournament)


def _lock(member: Member) -> tuple[Member, list[Tournament]]:
    """The member afresh, and their events, all held in the order of locks."""
    events = player_locks.lock_tournaments_of(member.player)
    return membership.lock(member), events
