"""Changing what the club says about itself: its texts, its logo and its news."""

import hashlib

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import changes
from accounts.models import About, AuditEntry, Club, Logo, Member, NewsItem
from accounts.notices import notices


def lock() -> Club:
    """The club's row stands for `About` too, whose own row may not exist yet."""
    return Club.objects.select_for_update(no_key=True).get(pk=Club.get().pk)


@transaction.atomic
def describe(texts: dict[str, str], by: Member | None) -> None:
    """Store the given fields of `About`, and leave the others as they are."""
    if texts:
        lock()
        before = About.get()
        after, _is_new = About.objects.update_or_create(pk=1, defaults=texts)
        _record(AuditEntry.Action.ABOUT, "", by, changes.between(before, after, texts))


@transaction.atomic
def set_logo(copies: tuple[bytes, bytes] | None, by: Member | None) -> None:
    """Store what `core.pictures.as_logo` has made, or with None remove the logo."""
    club = lock()
    digest = hashlib.sha256(b"".join(copies)).hexdigest()[:16] if copies else None
    if digest == club.logo_id:
        return
    if copies and digest:
        Logo.objects.create(digest=digest, full=copies[0], badge=copies[1])
    Club.objects.update(logo=digest)
    Logo.objects.filter(pk=club.logo_id).delete()
    pictures = club.logo_id and _("the old picture"), digest and _("a new picture")
    _record(AuditEntry.Action.ABOUT, "", by, changes.write((_("Logo"), *pictures)))


@transaction.atomic
def save_news(item: NewsItem, by: Member | None) -> None:
    tell = notices.edited if item.pk else notices.published
    before = NewsItem.objects.filter(pk=item.pk).first()
    item.save()
    if by:
        tell(item)
    edit = changes.between(before, item, ["text"]) if before else ""
    _record(AuditEntry.Action.NEWS, str(item), by, edit)


@transaction.atomic
def delete_news(item: NewsItem, by: Member) -> None:
    deleted, _by_model = NewsItem.objects.filter(pk=item.pk).delete()
    if deleted:
        notices.deleted(item)
        _record(AuditEntry.Action.NEWS_DELETED, str(item), by)


def _record(action: AuditEntry.Action, detail: str, by: Member | None, edit: str = "") -> None:
    AuditEntry.objects.create(organizer=by, action=action, detail=detail, changes=edit)
