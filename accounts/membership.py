"""Services that create players and members, lock them, and change a member's role or access."""

import secrets
from collections.abc import Sequence
from copy import copy
from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import bot_names, changes, former_names, names
from accounts.models import Application, AuditEntry, Club, Member, Player, SignInLink
from accounts.sign_in import password_reset, sessions
from banks import ledger
from banks.models import Account, Currency, Reason
from core.errors import Refusal

NAME_TAKEN = _("That name, or one that looks just like it, is already taken.")
NO_BOT_ORGANIZERS = _("An organizer's account cannot be a bot. Give the program one of its own.")
PROBATION = timedelta(days=7)
"""How long an account stays restricted after a sign-in link opened it. By the next club night, a
member whose link reached somebody else will have noticed."""


def is_taken(name: str, for_member: Member | None = None) -> bool:
    """Whether a player, a bot or an applicant has a name like this, or a member had it lately.

    The present and former names of `for_member` do not count.
    """
    key = names.name_key(name)
    players = Player.objects.exclude(pk=for_member.player_id) if for_member else Player.objects
    return (
        bot_names.looks_like_one(name)
        or players.filter(key=key).exists()
        or Application.objects.filter(key=key).exists()
        or former_names.reserved_by(key) not in (None, for_member)
    )


def create_player(name: str, kind: Player.Kind, bot_level: str = "") -> Player:
    try:
        with transaction.atomic():
            wallet = ledger.open_account(Account.Kind.WALLET)
            return Player.objects.create(
                name=names.tidy(name), kind=kind, bot_level=bot_level, wallet=wallet
            )
    except IntegrityError:
        raise Refusal("name_taken", NAME_TAKEN) from None


@transaction.atomic
def enrol(member: Member) -> Member:
    """Save a new member, with a player and the welcome chips."""
    player = create_player(member.username, Player.Kind.MEMBER)
    member.player, member.username = player, player.name
    member.save()
    welcome = ledger.Line(ledger.mint(), player.wallet_id, Club.get().welcome_chips)
    ledger.post(f"player:{player.pk}:welcome", Reason.WELCOME, [welcome])
    return member


def create_member(username: str, password: str | None = None, **fields: Any) -> Member:
    """Build and enrol a member. With no password, they need a sign-in link to get in."""
    member = Member(username=username, **fields)
    member.set_password(password)
    return enrol(member)


def enrol_many(newcomers: Sequence[tuple[Member, Player.Kind]]) -> list[int]:
    """Enrol members in bulk, with no passwords and no chips. Returns their wallets' ids."""
    wallets = ledger.open_accounts(Account.Kind.WALLET, Currency.CLUB, len(newcomers))
    players = Player.objects.bulk_create(
        Player(name=each.username, key=names.name_key(each.username), kind=kind, wallet_id=own.pk)
        for (each, kind), own in zip(newcomers, wallets, strict=True)
    )
    for (member, _kind), player in zip(newcomers, players, strict=True):
        member.player_id = player.pk
        member.password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    Member.objects.bulk_create(member for member, _kind in newcomers)
    return [wallet.pk for wallet in wallets]


def unclaimed() -> QuerySet[Member]:
    """The members whom an organizer added, and whose account nobody has ever been able to open."""
    return Member.objects.filter(
        is_active=True,
        role=Member.Role.MEMBER,
        last_login=None,
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
    )


def check_may_manage(organizer: Member | None, member: Member) -> None:
    """Refuse one organizer power over another. The server's owner (None) may manage anybody."""
    if organizer not in (None, member) and member.role == Member.Role.ORGANIZER:
        raise Refusal("forbidden", _("You cannot do that to another organizer's account."))


def check_open(member: Member) -> None:
    if member.closed_at:
        raise Refusal("closed", _("This account has been closed."))


def check_active(member: Member) -> None:
    if not member.is_active:
        raise Refusal("suspended", _("This account is suspended or closed."))


def lock_player(player_id: int) -> None:
    """Lock a player, and refuse if their account is suspended or closed.

    Call it before seating or entering a player or storing their text, since another transaction
    may be closing the account.
    """
    Player.objects.select_for_update(no_key=True).get(pk=player_id)
    # This is a separate query, since one that waited for its lock sees joined tables as they were.
    for member in Member.objects.filter(player=player_id, is_active=False):
        check_active(member)


def lock(member: Member) -> Member:
    """Lock and reload a member. The player is locked first, to keep the order of locks."""
    Player.objects.select_for_update(no_key=True).get(pk=member.player_id)
    return Member.objects.select_for_update(no_key=True).get(pk=member.pk)


def lock_organizers() -> list[Member]:
    """Lock every organizer, so that the last two cannot both leave at once."""
    organizers = Member.objects.organizers()
    return list(organizers.select_for_update(no_key=True).order_by("pk"))


@transaction.atomic
def set_role_or_access(
    member: Member, role: str | None, is_active: bool | None, by: Member | None, reason: str = ""
) -> None:
    """Promote, demote, suspend or restore a member. A `role` or `is_active` of None is kept."""
    others = [each for each in lock_organizers() if each != member]
    member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    check_may_manage(by, member)
    check_open(member)
    role, is_active = role or member.role, member.is_active if is_active is None else is_active
    if (role, is_active) == (member.role, member.is_active):
        return
    if by and member.is_active and not is_active and not reason.strip():
        raise Refusal("no_reason", _("A suspension needs a reason."))
    is_promoted = role == Member.Role.ORGANIZER and member.role != role
    if is_promoted and member.player.is_program:
        raise Refusal("bot_organizer", NO_BOT_ORGANIZERS)
    if by and is_promoted:
        _check_may_be_promoted(member)
    before, was_organizer = copy(member), member.is_organizer
    member.role, member.is_active = role, is_active
    if was_organizer and not member.is_organizer and not others:
        raise Refusal("last_organizer", _("The club needs at least one organizer."))
    member.save(update_fields=["role", "is_active"])
    access = _("may sign in") if is_active else _("suspended")
    AuditEntry.objects.create(
        organizer=by,
        action=AuditEntry.Action.ACCESS,
        player_id=member.player_id,
        detail=f"{member.get_role_display()}, {access}",
        changes=changes.between(before, member, ["role", "is_active"]),
        reason=reason,
    )
    SignInLink.objects.filter(member=member).delete()
    if is_promoted:  # otherwise a device that a link signed out could claim an organizer's account
        member.handovers.all().delete()
    # A session that began with a link must not become an organizer's. A suspension ends them all.
    if (is_promoted and member.link_used_at) or not is_active:
        sessions.end_all(member)


def swap_names(one: Member, other: Member) -> None:
    """Names are unique, so one of the two waits under a name that no person can choose."""
    for member, name in ((other, f"#{other.pk}"), (one, other.username), (other, one.username)):
        member.username = member.player.name = name
        member.player.save(update_fields=["name", "key", "sort_key"])
        member.save(update_fields=["username"])


def name_changes_of(member: Member) -> QuerySet[AuditEntry]:
    """The audit entries of a member's changes of name. Each one's `detail` is a former name."""
    actions = AuditEntry.Action.RENAMED, AuditEntry.Action.NAME_CHANGED
    return AuditEntry.objects.filter(player=member.player_id, action__in=actions)


def choose_language(member: Member, language: str) -> None:
    member.language = language
    member.save(update_fields=["language"])


def _check_may_be_promoted(member: Member) -> None:
    """Stop an organizer from opening a member's link themselves and then promoting the account."""
    check_active(member)
    if not member.has_usable_password():
        raise Refusal("no_password", _("This member must first set a password."))
    if member.link_used_at and timezone.now() < member.link_used_at + PROBATION:
        message = _(
            "An organizer let this member in less than a week ago."
            " They can become an organizer once the week is over."
        )
        raise Refusal("let_in_lately", message)


def reset_link(member: Member) -> str:
    """The path of a one-time page that sets a new password. Only the server's owner may ask."""
    AuditEntry.objects.create(action=AuditEntry.Action.RESET_LINK, player_id=member.player_id)
    return password_reset.link_path(member)
