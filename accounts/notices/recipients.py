"""What it takes to reach a member outside a session: their language and their signed links."""

import re
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db.models import Count, F, QuerySet
from django.utils import translation

from accounts.models import Member, Recipient, Topic


def remember_language(member: Member) -> None:
    """Store the active language, for emails to a member who has not chosen one."""
    Recipient.objects.update_or_create(
        member=member, defaults={"language": translation.get_language() or ""}
    )


def language_of(member: Member) -> str:
    """The member's chosen language, or else their browser's, or else the club's most common."""
    return member.language or _known_languages().filter(member=member).first() or club_language()


def club_language() -> str:
    """The language that most members read the site in."""
    by_readers = _known_languages().annotate(readers=Count("pk")).order_by("-readers", "language")
    return by_readers.first() or settings.LANGUAGE_CODE


def _known_languages() -> QuerySet[Recipient, str]:
    return Recipient.objects.exclude(language="").values_list("language", flat=True)


def languages_of(members: Collection[Member]) -> dict[int, str]:
    """The same by member id, in one query for all who have ever signed in."""
    known = dict(Recipient.objects.filter(member__in=members).values_list("member", "language"))
    return {each.pk: each.language or known.get(each.pk) or language_of(each) for each in members}


def unsubscribe_token(member: Member, topic: Topic) -> str:
    return _signer("unsubscribe", member).sign(f"{member.pk}-{topic}")


def unsubscriber(token: str) -> tuple[Member, Topic] | None:
    """The member and topic that an unsubscribe token names, or None if it is not valid."""
    member, topic = _unsign("unsubscribe", token)
    return (member, Topic(topic)) if member and topic in Topic.values else None


def feed_token(member: Member) -> str:
    return _signer("calendar feed", member).sign(f"{member.pk}-{_feed_serial(member)}")


def feed_owner(token: str) -> Member | None:
    member, serial = _unsign("calendar feed", token)
    return member if member and member.is_active and serial == _feed_serial(member) else None


def replace_feed(member: Member) -> None:
    """Give the member's calendar feed a new URL, so that the old one stops working."""
    Recipient.objects.get_or_create(member=member)
    Recipient.objects.filter(member=member).update(feed_serial=F("feed_serial") + 1)


def _feed_serial(member: Member) -> str:
    serials = Recipient.objects.filter(member=member).values_list("feed_serial", flat=True)
    return str(serials.first() or 0)


def _signer(purpose: str, member: Member) -> Signer:
    """`purpose` is part of the salt, so changing one would break the links that members hold."""
    return Signer(salt=purpose + member.link_salt, sep=".")


def _unsign(purpose: str, token: str) -> tuple[Member | None, str]:
    named = re.match(r"([0-9]{1,18})-", token)
    if member := named and Member.objects.filter(pk=named[1]).first():
        with suppress(BadSignature):
            return member, _signer(purpose, member).unsign(token).partition("-")[2]
    return None, ""
