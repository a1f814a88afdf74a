"""Changing the picture beside a member's name. A member has a face or a photo, and never both."""

import hashlib

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import membership, notices
from accounts.models import AuditEntry, Member, Photo, Player
from core import rate_limits
from games.engine.avatars import redraw
from gorbclub.desk.members.notices import PHOTO_REMOVED

MAX_CHANGES = (20, 600)
"""(changes, seconds) for one member. Each may decode a photo, and redraws their tournaments."""


def count_attempt(member: Member) -> None:
    """Call this before reading an upload, which is the costly part."""
    message = _("You have changed your picture too often. Try again in a few minutes.")
    rate_limits.enforce(f"avatar:{member.pk}", MAX_CHANGES, message=message)


@transaction.atomic
def change_own(member: Member, picture: bytes | str) -> None:
    """`picture` is a `Face`, or a photo from `core.pictures.as_avatar`."""
    member = membership.lock(member)
    membership.check_active(member)
    store(member.player, picture)


@transaction.atomic
def remove_photo(member: Member, reason: str, by: Member) -> None:
    """Any organizer may remove anybody's, since that gives no power over the account."""
    player = membership.lock(member).player
    if not player.photo_digest:
        return
    store(player, "")
    done = AuditEntry.objects.create(
        organizer=by, action=AuditEntry.Action.PHOTO_REMOVED, player=player, reason=reason
    )
    if by != member:
        notices.send(
            PHOTO_REMOVED, [player.pk], str(done.pk), reverse("change_picture"), reason=reason
        )


def pass_on(old: Player, kept: Player) -> None:
    """In a merge, the record that stays takes the other's picture, unless it has its own."""
    if old.face or old.photo_digest:
        if not (kept.face or kept.photo_digest):
            store(kept, old.avatar_source())
        store(old, "")


def store(player: Player, picture: bytes | str) -> None:
    """Give a locked player a photo, a face, or with "" their default face. It checks nothing."""
    before = player.face, player.photo_digest
    if isinstance(picture, bytes):
        Photo.objects.update_or_create(player=player, defaults={"content": picture})
        player.face, player.photo_digest = "", hashlib.sha256(picture).hexdigest()[:16]
    else:
        Photo.objects.filter(player=player).delete()
        player.face, player.photo_digest = picture, ""
    if before != (player.face, player.photo_digest):
        player.save(update_fields=["face", "photo_digest"])
        transaction.on_commit(lambda: redraw(player.pk), robust=True)
