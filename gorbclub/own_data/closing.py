"""Closing an account. The player stays under a number, so the books and results stay whole."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import membership, names, notices, second_factor, sessions
from accounts.door_models import SignInLink
from accounts.models import AuditEntry, Member, Player
from banks import ledger
from chat import rooms
from chat.models import Line, Mute, Report, Room
from games import practice
from games.calls import has_a_chair
from games.closing import call_off
from games.models import Table
from gorbclub.chatting import ClubReportAdmin
from gorbclub.own_data.mentions import Mentions
from realtime.refusals import Refusal
from tournaments import entries
from tournaments.models import Call, KeptApart, Tournament, Waiter


def check(member: Member) -> None:
    if has_a_chair(member.player_id):
        raise Refusal("seated", _("You have a seat at a table. Leave it or finish the game first."))
    if event := events_of(member).filter(status=Tournament.Status.RUNNING).first():
        message = _("You are in “%(name)s”, which is playing now. Wait until it ends.")
        raise Refusal("in_tournament", message % {"name": event.name})
    organizers = Member.objects.filter(role=Member.Role.ORGANIZER, is_active=True)
    if member.is_organizer and not organizers.exclude(pk=member.pk).exists():
        message = _("You are the club's only organizer. Make somebody else an organizer first.")
        raise Refusal("last_organizer", message)


def events_of(member: Member) -> QuerySet[Tournament]:
    return entries.events_of(member.player)


def lock(member: Member) -> Member:
    """All that closing must hold first, in the order of locks. Returns the member afresh."""
    while not _lock_up_to_the_player(member):
        pass
    membership.lock_organizers()
    return Member.objects.select_for_update(no_key=True).get(pk=member.pk)


@transaction.atomic
def close(member: Member, deed: AuditEntry | None = None) -> None:
    """`deed` is the unsaved audit entry of an organizer who does it for them."""
    member = lock(member)
    if member.closed_at:
        return
    check(member)
    events = list(events_of(member))
    if table := practice.unfinished(member.player_id):
        call_off(table.pk)
    waiting = Waiter.objects.filter(tournament__in=events).values_list("player__wallet", flat=True)
    ledger.lock([member.player.wallet_id, *waiting])
    for event in events:
        entries.withdraw(event.pk, member.player)

    deed = deed or AuditEntry(deed=AuditEntry.Deed.CLOSED)
    deed.player = member.player
    deed.save()  # before the name is erased from every reason, this one included

    # No name that a person can choose has a number sign in it, so this one is always free.
    alias = _("Former member #%(number)d") % {"number": member.player_id}
    mentions = Mentions(member, alias)
    mentions.erase()
    _erase_chat(member.player, mentions)
    _erase_person(member, alias)


@transaction.atomic
def _lock_up_to_the_player(member: Member) -> bool:
    """False, and holding nothing, if they joined something that it is now too late to lock."""
    named = Q(announcement__regex=Mentions(member, "").rough)
    theirs = Q(kind=Table.Kind.PRACTICE, pk__in=member.player.seats.values("table"))
    wanted = events_of(member), Table.objects.filter(named | theirs, closed_at=None).order_by("pk")
    held = [list(rows.select_for_update(no_key=True)) for rows in wanted]
    Player.objects.select_for_update(no_key=True).get(pk=member.player_id)
    has_all = held == [list(rows) for rows in wanted]
    transaction.set_rollback(not has_all)
    return has_all


def _erase_chat(player: Player, mentions: Mentions) -> None:
    own = Line.objects.filter(author=player)
    touched = Q(pk__in=own.values("room")) | Q(pk__in=mentions.in_chat().values("room"))
    hosts = {host.kind: host for host in ClubReportAdmin.hosts}
    for room in Room.objects.filter(touched).select_for_update(no_key=True).order_by("pk"):
        rooms.announce(hosts[room.kind], room)
    own.update(text="", is_removed=True)
    reports = Report.objects.filter(line__author=player, status=Report.Status.OPEN)
    reports.update(status=Report.Status.REMOVED)
    mentions.erase_from(mentions.in_chat(), "text")
    Mute.objects.filter(Q(listener=player) | Q(muted=player)).delete()


def _erase_person(member: Member, alias: str) -> None:
    player = member.player
    Call.objects.filter(entry__player=player).update(text="")
    KeptApart.objects.filter(Q(one=player) | Q(other=player)).delete()
    SignInLink.objects.filter(Q(member=member) | Q(made_by=member)).delete()
    EmailAddress.objects.filter(user=member).delete()
    player.reviews.all().delete()
    member.receipts.all().delete()
    notices.forget(member)
    second_factor.forget(member)
    sessions.end_all(member)
    member.former_name = names.fingerprint(player.key)
    player.name = member.username = alias
    member.full_name = member.email = member.language = ""
    member.last_login = member.let_in_at = None
    member.role, member.is_active, member.closed_at = Member.Role.MEMBER, False, timezone.now()
    member.set_unusable_password()
    player.save()
    member.save()
