"""One-time sign-in links, which an organizer hands to a member.

The server cannot tell who holds the phone. So a link never adds a way into an account: it
replaces every other, and an organizer who kept one could not be there beside the member.
"""

import secrets
from base64 import urlsafe_b64encode
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import membership, notices, recipients
from accounts.models import AuditEntry, Member, SignInLink
from accounts.sign_in import second_factor, sessions
from accounts.tokens import digest_of
from games.summons import has_a_chair, has_been_dealt_to
from realtime.refusals import Refusal

LIFETIME = timedelta(hours=24)
SHOWN_FOR = timedelta(minutes=15)
"""How long its maker can see a link again, by reloading or going back."""

USED = notices.declare(
    "link_used", _("This account was opened with a sign-in link from %(organizer)s.")
)


@transaction.atomic
def make(member: Member, by: Member, token: str = "") -> str:
    """The link's path, which is not kept. Any earlier link for the member stops working."""
    member = membership.lock(member)
    check(member, by)
    token = token or secrets.token_urlsafe(18)
    SignInLink.objects.filter(member=member).delete()
    SignInLink.objects.create(member=member, digest=digest_of(token), made_by=by)
    AuditEntry.objects.create(
        organizer=by, deed=AuditEntry.Deed.SIGN_IN_LINK, player_id=member.player_id
    )
    return reverse("sign_in_link", args=[token])


def token_for(session_key: str, nonce: str) -> str:
    """A token that one session can work out again from the `nonce` in its page's address.

    So the page can be reloaded although the token is stored nowhere. The address is of no use in
    another session, and the database does not hold the nonce.
    """
    mac = salted_hmac("sign-in link", f"{session_key}:{nonce}", algorithm="sha256")
    return urlsafe_b64encode(mac.digest()[:18]).decode()


def path_to_show(member: Member, token: str) -> str:
    """The path of a link that has just been made, if it would work now."""
    recent = SignInLink.objects.filter(member=member, made_at__gt=timezone.now() - SHOWN_FOR)
    if not recent.filter(digest=digest_of(token)).exists():
        message = _("This link has been used or replaced, or was made too long ago to be shown.")
        raise Refusal("link_spent", message)
    look_up(token)
    return reverse("sign_in_link", args=[token])


def look_up(token: str) -> SignInLink:
    """The link, if it would work now. Changes nothing."""
    links = SignInLink.objects.filter(made_at__gt=timezone.now() - LIFETIME)
    link = links.filter(digest=digest_of(token)).select_related("member", "made_by").first()
    if link is None or not link.made_by.is_organizer or _is_needless(link):
        raise Refusal("link_spent", _("It has been used, or is more than a day old."))
    check(link.member, link.made_by)
    return link


@transaction.atomic
def spend(token: str, keeps_email: bool = False) -> Member:
    """End the member's password and every sign-in, and return them to be signed in afresh."""
    member = membership.lock(look_up(token).member)
    link = look_up(token)  # again: a rival, a seat or a promotion may have had the lock first
    link.delete()
    member.set_unusable_password()  # a new random value, to which no session or letter is bound
    member.last_login = member.link_used_at = timezone.now()
    if not keeps_email:  # whoever had the account before may have put their own address in it
        member.email = ""
    member.save(update_fields=["password", "last_login", "link_used_at", "email"])
    EmailAddress.objects.filter(user=member).exclude(email__iexact=member.email).delete()
    AuditEntry.objects.create(
        organizer=link.made_by, deed=AuditEntry.Deed.LINK_USED, player_id=member.player_id
    )
    profile = member.player.get_absolute_url()
    notices.send(USED, [member.player_id], link.digest, profile, organizer=link.made_by.username)
    recipients.replace_feed(member)
    sessions.end_tokens_and_sockets(member)
    return member


def check(member: Member, maker: Member) -> None:
    """Asked both when a link is made and when it is opened."""
    if member.role == Member.Role.ORGANIZER:
        raise Refusal("forbidden", _("A sign-in link cannot open an organizer's account."))
    membership.check_active(member)
    if second_factor.is_on(member):
        message = _("This member uses two-step sign-in, which a link must not get round.")
        raise Refusal("second_factor", message)
    if not has_a_chair(member.player_id):
        return
    # One who has never signed in has no other way to their chair, and is let in until the deal.
    if member.last_login or has_been_dealt_to(member.player_id):
        message = _("This member is at a table. A link will work once they have left it.")
        raise Refusal("seated", message)
    if has_a_chair(maker.player_id):
        message = _("You are both at tables, so the link must come from another organizer.")
        raise Refusal("both_seated", message)


def _is_needless(link: SignInLink) -> bool:
    """The member has got in by themselves since."""
    return link.member.last_login is not None and link.member.last_login > link.made_at
