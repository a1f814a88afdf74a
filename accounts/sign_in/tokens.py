"""Personal tokens, with which a member's programs use the API and the sockets."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Token
from core.errors import Refusal
from core.sockets.consumer import close_sockets
from core.sockets.sign_ins import token_key

PREFIX = "gorb_"
"""The prefix tells a person, or a scanner for leaked secrets, what they have found."""
MAX_TOKENS = 10
USE_PRECISION = timedelta(minutes=1)
"""A token's last use is recorded this coarsely, or every read would also be a write."""


@transaction.atomic
def create(member: Member, name: str) -> str:
    """Create a token and return its secret, which is not stored. Pass the request's `member`."""
    stored = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    # A request that was under way must not add a token after all the others were revoked.
    if not stored.is_active or (stored.password, stored.role) != (member.password, member.role):
        raise Refusal("signed_out", _("Your account has just changed. Sign in again."))
    if stored.tokens.count() >= MAX_TOKENS:
        message = _("You can have at most %(most)d tokens. Revoke one first.")
        raise Refusal("too_many_tokens", message % {"most": MAX_TOKENS})
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(member=stored, name=name, digest=digest_of(secret))
    return secret


def secret_in(authorization: str) -> str | None:
    """The secret in an Authorization header. None for another scheme, which may be a proxy's."""
    scheme, _space, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def use(secret: str) -> Token | None:
    """Find a token, and record that it was used."""
    token = find(secret)
    if token and should_record_use(token):
        record_use(token)
    return token


def find(secret: str) -> Token | None:
    """The token, with its member, if it works."""
    return find_all([secret])[secret]


def find_all(offered: Collection[str]) -> dict[str, Token | None]:
    digests = {secret: digest_of(secret) for secret in offered}
    working = Token.objects.filter(digest__in=digests.values(), member__is_active=True)
    found = {token.digest: token for token in working.select_related("member")}
    return {secret: found.get(digest) for secret, digest in digests.items()}


def should_record_use(token: Token) -> bool:
    return token.used_at is None or token.used_at <= timezone.now() - USE_PRECISION


def record_use(token: Token) -> None:
    Token.objects.filter(pk=token.pk).update(used_at=timezone.now())


def revoke(member: Member, token_id: int) -> None:
    if member.tokens.filter(pk=token_id).delete()[0]:
        close_sockets(member.pk, token_key(token_id))


def revoke_all(member: Member) -> None:
    for token_id in member.tokens.values_list("pk", flat=True):
        revoke(member, token_id)


def digest_of(secret: str) -> str:
    """What is stored in place of a random secret, which is too long to need a salt."""
    return hashlib.sha256(secret.encode()).hexdigest()
