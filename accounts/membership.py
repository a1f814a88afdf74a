"""Becoming a player, and a member's role and access."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import AuditEntry, Club, Member, Player
from banks import ledger
from banks.models import Account, Reason
from realtime.consumer import close_sockets
from realtime.refusals import Refusal

NAME_TAKEN = _("That name, or one that looks just like it, is already taken.")


def is_taken(name: str) -> bool:
    return Player.objects.filter(key=names.name_key(name)).exists()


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


def may_manage(organizer: Member | None, member: Member) -> bool:
    """No organizer has power over another. The server's owner, passed as None, has."""
    return organizer in (None, member) or member.role != Member.Role.ORGANIZER


@transaction.atomic
def set_standing(member: Member, role: str, is_active: bool, by: Member | None) -> None:
    organizers = Member.objects.filter(role=Member.Role.ORGANIZER, is_active=True)
    others = [each for each in organizers.select_for_update().order_by("pk") if each != member]
    member = Member.objects.select_for_update().get(pk=member.pk)
    _check_may_manage(by, member)
    was_organizer = member.is_organizer
    member.role, member.is_active = role, is_active
    if was_organizer and not member.is_organizer and not others:
        raise Refusal("last_organizer", _("The club needs at least one organizer."))
    member.save(update_fields=["role", "is_active"])
    access = _("may sign in") if is_active else _("suspended")
    AuditEntry.objects.create(
        organizer=by,
        deed=AuditEntry.Deed.STANDING,
        player_id=member.player_id,
        detail=f"{member.get_role_display()}, {access}",
    )
    if not is_active:
        close_sockets(member.pk)


def reset_link(member: Member, by: Member | None) -> str:
    """The path of a one-time page where the member sets a new password."""
    _check_may_manage(by, member)
    AuditEntry.objects.create(
        organizer=by, deed=AuditEntry.Deed.RESET_LINK, player_id=member.player_id
    )
    parts = {
        "uidb36": user_pk_to_url_str(member),
        "key": default_token_generator.make_token(member),
    }
    return reverse("account_reset_password_from_key", kwargs=parts)


def _check_may_manage(organizer: Member | None, member: Member) -> None:
    if not may_manage(organizer, member):
        raise Refusal("forbidden", _("You cannot do that to another organizer's account."))
