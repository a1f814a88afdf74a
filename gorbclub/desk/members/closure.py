"""Closing an account. Its player stays, named by a number, so the ledger and results stay whole."""

from functools import partial
from itertools import count

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import membership, names, notices
from accounts.models import AuditEntry, Member, Player, SignInLink
from accounts.sign_in import second_factor, sessions
from chat import retention
from core.errors import Refusal
from games.company import invitations
from games.current_seats import has_a_chair
from games.lifecycle import practice
from games.lifecycle.closing import close_now
from games.models import Table
from gorbclub.desk.chat_rooms import ROOM_POLICIES
from gorbclub.desk.mail import mailbox
from gorbclub.desk.members import avatars
from gorbclub.desk.members.mentions import Mentions
from gorbclub.desk.merging import consent
from tournaments.entries import player_locks, registration
from tournaments.models import Call, KeptApart, Tournament


def check(member: Member) -> None:
    """Refuse if the account cannot be closed now."""
    if has_a_chair(member.player_id):
        raise Refusal("seated", _("You have a seat at a table. Leave it or finish the game first."))
    if tournament := tournaments_of(member).filter(status=Tournament.Status.RUNNING).first():
        message = _("You are in “%(name)s”, which is playing now. Wait until it ends.")
        raise Refusal("in_tournament", message % {"name": tournament.name})
    organizers = Member.objects.organizers()
    if member.is_organizer and not organizers.exclude(pk=member.pk).exists():
        message = _("You are the club's only organizer. Make somebody else an organizer first.")
        raise Refusal("last_organizer", message)


def tournaments_of(member: Member) -> QuerySet[Tournament]:
    return registration.tournaments_of(member.player)


def lock(member: Member) -> Member:
    """Take the locks that closing needs, in the order of locks, and return the member reloaded."""
    named = Q(announcement__regex=Mentions(member, "").rough)
    theirs = Q(kind=Table.Kind.PRACTICE, pk__in=member.player.seats.values("table"))
    tables = Table.objects.filter(named | theirs, closed_at=None).order_by("pk")
    player_locks.lock_tournaments_of(member.player, tables)
    membership.lock_organizers()
    return membership.lock(member)


@transaction.atomic
def close(member: Member, action: AuditEntry | None = None) -> None:
    """Close the account. An organizer who does it for the member passes an unsaved audit entry."""
    member = lock(member)
    if member.closed_at:
        return
    check(member)
    tournaments = list(tournaments_of(member))
    if table := practice.unfinished(member.player_id):
        close_now(table.pk)
    player_locks.lock_wallets(member.player, tournaments)
    for tournament in tournaments:
        registration.withdraw(tournament.pk, member.player)

    action = action or AuditEntry(action=AuditEntry.Action.CLOSED)
    action.player = member.player
    action.save()  # it is saved first, so that the name is erased from its reason too

    erase(member, _alias_of(member))


def _alias_of(member: Member) -> str:
    # Nobody can choose a name with a number sign, but another club's results may have brought it.
    aliases = (_("Former member #%(number)d") % {"number": n} for n in count(member.player_id))
    others = Player.objects.exclude(pk=member.player_id)
    return next(each for each in aliases if not others.filter(key=names.name_key(each)).exists())


def erase(member: Member, alias: str) -> None:
    """Erase all that the club holds about the person. It checks nothing, and leaves their seats."""
    merged = Member.objects.filter(player__merged_into=member.player_id).order_by("pk")
    for record in (member, *merged):
        mentions = Mentions(record, alias)
        mentions.erase()
        reword = partial(mentions.erase_from, field="text")
        retention.erase_player(ROOM_POLICIES, record.player_id, mentions.in_chat(), reword)
        _erase_person(record, alias if record == member else _alias_of(record))


def _erase_person(member: Member, alias: str) -> None:
    player = member.player
    Call.objects.filter(entry__player=player).update(text="")
    KeptApart.objects.filter(Q(one=player) | Q(other=player)).delete()
    SignInLink.objects.filter(Q(member=member) | Q(made_by=member)).delete()
    member.handovers.all().delete()
    consent.forget(member)
    AuditEntry.objects.filter(player=player, action__in=consent.ACTIONS).update(detail="")
    membership.name_changes_of(member).update(detail="", changes="")
    AuditEntry.objects.filter(player=player, action=AuditEntry.Action.FULL_NAME).update(changes="")
    avatars.store(player, "")
    player.reviews.all().delete()
    member.idempotency_keys.all().delete()
    notices.forget(member)
    invitations.forget(player)
    mailbox.forget(member)
    second_factor.forget(member)
    sessions.end_all(member)
    member.name_fingerprint = names.fingerprint(player.key)
    player.name = member.username = alias
    member.full_name = member.email = member.language = ""
    member.last_login = member.link_used_at = None
    member.role, member.is_active, member.closed_at = Member.Role.MEMBER, False, timezone.now()
    member.set_unusable_password()
    player.save()
    member.save()
