"""Changing a member's names, which an organizer or the member does."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts import changes, former_names, membership, names, notices
from accounts.models import AuditEntry, Member, Player
from accounts.sign_in import handovers
from core.errors import Refusal
from core.rate_limits import TooSoonRefusal
from games.current_seats import has_a_chair
from gorbclub.desk.members.notices import RENAMED
from tournaments.entries import registration
from tournaments.models import Tournament

MAX_CHANGES = 3
PERIOD = timedelta(days=30)
"""A member changes their own name at most `MAX_CHANGES` times in this long."""


@transaction.atomic
def rename(
    member: Member, by: Member, name: str | None = None, full_name: str | None = None
) -> None:
    """Change a member's name, full name or both. A name given as None is kept."""
    member = membership.lock(member)
    membership.check_may_manage(by, member)
    membership.check_open(member)
    if name not in (None, member.username):
        _set_name(member, name, by)
    if full_name not in (None, member.full_name):
        edit = changes.write((_("full name"), member.full_name, full_name))
        member.full_name = full_name
        member.save(update_fields=["full_name"])
        action = AuditEntry.Action.FULL_NAME
        AuditEntry.objects.create(
            organizer=by, action=action, player_id=member.player_id, changes=edit
        )


@transaction.atomic
def change_own(member: Member, name: str) -> None:
    """Give a member the valid `name` that they chose. Their old one stays reserved for a while."""
    member = membership.lock(member)
    membership.check_active(member)
    if name == member.username:
        return
    handovers.check_settled(member)  # taking the account back would not restore the name
    _check_not_playing(member)
    _check_not_too_often(member)
    if names.name_key(name) != member.player.key:
        if _resembles_another(name, member):
            raise Refusal("name_taken", membership.NAME_TAKEN)
        former_names.remember(member, member.player.key)
    _store(member, name, AuditEntry(action=AuditEntry.Action.NAME_CHANGED))


def _check_not_playing(member: Member) -> None:
    """Opponents, and an evening's printed sheets, know the player by the present name."""
    running = registration.tournaments_of(member.player).filter(status=Tournament.Status.RUNNING)
    if has_a_chair(member.player_id) or running.exists():
        raise Refusal("playing", _("You can change your name once your game or tournament ends."))


def _check_not_too_often(member: Member) -> None:
    """The count comes from the audit log, since the rate limits' counts end at a restart."""
    now, action = timezone.now(), AuditEntry.Action.NAME_CHANGED
    recent = membership.name_changes_of(member).filter(action=action, at__gt=now - PERIOD)
    for earliest in recent.order_by("-at")[MAX_CHANGES - 1 : MAX_CHANGES]:
        allowed_at = earliest.at + PERIOD
        day = date_format(timezone.localtime(allowed_at), "DATETIME_FORMAT")
        message = _("You have changed your name too often. Try again after %(day)s.") % {"day": day}
        raise TooSoonRefusal("too_fast", message, (allowed_at - now).total_seconds())


def _resembles_another(name: str, member: Member) -> bool:
    """Whether only spaces or punctuation set this name apart from another player's."""
    others = Player.objects.exclude(pk=member.player_id).exclude(merged_into=member.player_id)
    return others.filter(names.resembling(name)).exists()


def _set_name(member: Member, name: str, by: Member) -> None:
    player = member.player
    if has_a_chair(player.pk):  # the others at the table know the player by this name
        raise Refusal("seated", _("The name cannot change while the member is at a table."))
    done = AuditEntry(organizer=by, action=AuditEntry.Action.RENAMED)
    _store(member, name, done)
    if by != member:
        notices.send(RENAMED, [player.pk], str(done.pk), player.get_absolute_url(), name=name)


def _store(member: Member, name: str, entry: AuditEntry) -> None:
    """Save the name, and the unsaved audit `entry` with the former one."""
    player = member.player
    entry.player, entry.detail = player, member.username
    entry.changes = changes.write((_("name"), member.username, name))
    if merged := player.merged.filter(key=names.name_key(name)).first():
        membership.swap_names(member, merged.member)  # it is their own other record's
    elif membership.is_taken(name, for_member=member):
        raise Refusal("name_taken", membership.NAME_TAKEN)
    player.name = member.username = name
    try:
        player.save()
    except IntegrityError:  # somebody has just signed up with this name
        raise Refusal("name_taken", membership.NAME_TAKEN) from None
    member.save(update_fields=["username"])
    entry.save()
