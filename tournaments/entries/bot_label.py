"""Labels a member's account as played by a program, and updates its entries to match.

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
from tournaments.entries.notices import LABELLED, UNLABELLED
from tournaments.locking import locked, save_and_publish
from tournaments.models import Tournament


def check_may_declare(member: Member) -> None:
    _check_may_change(member, Player.Kind.PROGRAM)
    # Otherwise a member who was doing badly could keep the tournament out of the ratings.
    if (
        tournament := registration.tournaments_of(member.player)
        .filter(status=Tournament.Status.RUNNING)
        .first()
    ):
        message = _("You are in “%(name)s”, which is playing now. Wait until it ends.")
        raise Refusal("in_tournament", message % {"name": tournament.name})


def tournaments_lost(player: Player) -> QuerySet[Tournament]:
    """Return the tournaments that the label would take the player out of."""
    return registration.tournaments_of(player).filter(programs_allowed=False)


@transaction.atomic
def declare(member: Member) -> None:
    """Put the label on at the member's own request. They cannot take it off again."""
    member, tournaments = _lock(member)
    if not member.player.is_program:
        membership.check_active(member)
        check_may_declare(member)
        _change(member.player, Player.Kind.PROGRAM, tournaments)
        AuditEntry.objects.create(action=AuditEntry.Action.DECLARED, player=member.player)


@transaction.atomic
def set_label(member: Member, is_program: bool, reason: str, by: Member) -> None:
    """Put the label on or take it off, as an organizer, and tell the member why."""
    member, tournaments = _lock(member)
    player, kind = member.player, Player.Kind.PROGRAM if is_program else Player.Kind.MEMBER
    if player.kind == kind:
        return
    if by == member:
        raise Refusal("forbidden", _("You cannot do that to your own account."))
    if not reason.strip():
        raise Refusal("no_reason", _("Give a reason."))
    _check_may_change(member, kind)
    _change(player, kind, tournaments)
    action = AuditEntry.Action.LABELLED if is_program else AuditEntry.Action.UNLABELLED
    done = AuditEntry.objects.create(organizer=by, action=action, player=player, reason=reason)
    news = LABELLED if is_program else UNLABELLED
    notices.send(news, [player.pk], str(done.pk), player.get_absolute_url(), reason=reason)


def _check_may_change(member: Member, kind: Player.Kind) -> None:
    membership.check_open(member)
    if kind == Player.Kind.PROGRAM and member.role == Member.Role.ORGANIZER:
        raise Refusal("bot_organizer", membership.NO_BOT_ORGANIZERS)
    if has_a_chair(member.player_id):  # the other players sat down trusting the present label
        raise Refusal("seated", _("The label cannot change while the account is at a table."))


def _change(player: Player, kind: Player.Kind, tournaments: list[Tournament]) -> None:
    player.kind = kind
    player.save(update_fields=["kind"])
    player_locks.lock_wallets(player, tournaments)
    for tournament in tournaments:
        if player.is_program and not tournament.programs_allowed:
            leave = registration.withdraw if tournament.is_scheduled else registration.retire
            leave(tournament.pk, player)
        with locked(tournament.pk) as current:
            # Once a program has played in a tournament, its entry keeps the label.
            if player.is_program or current.is_scheduled:
                current.entries.filter(player=player).update(is_program=player.is_program)
            save_and_publish(current)


def _lock(member: Member) -> tuple[Member, list[Tournament]]:
    """Lock the member's tournaments and then the member, and return both as now stored."""
    tournaments = player_locks.lock_tournaments_of(member.player)
    return membership.lock(member), tournaments
