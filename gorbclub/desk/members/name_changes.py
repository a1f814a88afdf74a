"""An organizer changes a member's names."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts import membership, names, notices
from accounts.models import AuditEntry, Member
from core.errors import Refusal
from games.current_seats import has_a_chair
from gorbclub.desk.members.notices import RENAMED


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
        member.full_name = full_name
        member.save(update_fields=["full_name"])
        # The entry holds no name: other organizers do not need a person's earlier full names.
        action = AuditEntry.Action.FULL_NAME
        AuditEntry.objects.create(organizer=by, action=action, player_id=member.player_id)


def _set_name(member: Member, name: str, by: Member) -> None:
    player, former = member.player, member.username
    if has_a_chair(player.pk):  # the others at the table know the player by this name
        raise Refusal("seated", _("The name cannot change while the member is at a table."))
    if names.name_key(name) != player.key and membership.is_taken(name):
        raise Refusal("name_taken", membership.NAME_TAKEN)
    player.name = member.username = name
    try:
        player.save()
    except IntegrityError:  # somebody has just signed up with this name
        raise Refusal("name_taken", membership.NAME_TAKEN) from None
    member.save(update_fields=["username"])
    done = AuditEntry.objects.create(
        organizer=by, action=AuditEntry.Action.RENAMED, player=player, detail=former
    )
    if by != member:
        notices.send(RENAMED, [player.pk], str(done.pk), player.get_absolute_url(), name=name)
