"""Reaching a member with no session: their language, and the signed addresses that are theirs."""

import re
from contextlib import suppress

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db.models import Count, F
from django.utils import translation

from accounts.models import Member, Recipient, Topic


def signed_in(user: Member, **_signal: object) -> None:
    Recipient.objects.update_or_create(
        member=user, defaults={"language": translation.get_language() or ""}
    )


def language_of(member: Member) -> str:
    """For one who has never signed in, the language that most of the club reads."""
    known = Recipient.objects.exclude(language="").values_list("language", flat=True)
    return (
        member.language
        or known.filter(member=member).first()
        or known.annotate(readers=Count("pk")).order_by("-readers", "language").first()
        or settings.LANGUAGE_CODE
    )


def unsubscribe_token(member: Member, topic: Topic) -> str:
    return _signer("unsubscribe", member).sign(f"{member.pk}-{topic}")


def unsubscriber(token: str) -> tuple[Member, Topic] | None:
    member, topic = _opened("unsubscribe", token)
    return (member, Topic(topic)) if member and topic in Topic.values else None


def feed_token(member: Member) -> str:
    return _signer("calendar feed", member).sign(f"{member.pk}-{_feed_serial(member)}")


def feed_owner(token: str) -> Member | None:
    member, serial = _opened("calendar feed", token)
    return member if member and member.is_active and serial == _feed_serial(member) else None


def replace_feed(member: Member) -> None:
    Recipient.objects.get_or_create(member=member)
    Recipient.objects.filter(member=member).update(feed_serial=F("feed_serial") + 1)


def _feed_serial(member: Member) -> str:
    serials = Recipient.objects.filter(member=member).values_list("feed_serial", flat=True)
    return str(serials.first() or 0)


def _signer(purpose: str, member: Member) -> Signer:
    """Rewording a purpose would break every address of its kind that members hold."""
    return Signer(salt=purpose + member.link_salt, sep=".")


def _opened(purpose: str, token: str) -> tuple[Member | None, str]:
    named = re.match(r"([0-9]{1,18})-", token)
    if member := named and Member.objects.filter(pk=named[1]).first():
        with suppress(BadSignature):
            return member, _signer(purpose, member).unsign(token).partition("-")[2]
    return None, ""
