"""Confirming an address, by a code that is mailed to it and entered in the member's own session.

A link alone would not do: after a typo, a stranger could follow it and get the password resets.
"""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import membership
from accounts.emails import account_emails, addresses
from accounts.models import Delivery, Member, Recipient
from core import rate_limits
from core.errors import Refusal

DIGITS = 8
DAY = 24 * 3600
MAX_EMAILS = (5, DAY), (10, 7 * DAY)
"""Rates of (emails, seconds) for one member."""
MAX_PER_MAILBOX = (5, DAY)
"""Counted for each day's new accounts, so that a batch of them cannot block an older member."""
MAX_GUESSES = (10, 3600)


def _compose(email: Delivery) -> account_emails.Content:
    code = code_for(email.recipient, email.facts["address"])
    text = _(
        "To get the club's reminders and password resets at this address, confirm it."
        " Enter the code %(code)s on the site, under “Email” in your settings, or open this link:"
    ) % {"code": code}
    if email.facts.get("is_approved"):
        text = _("You are now a member. Welcome!") + "\n\n" + text
    return account_emails.Content(
        subject=_("Confirm your email address"),
        text=text,
        path=reverse("account_email", query={"code": code}),
        footer=_("If you are not in this club, ignore this email and give the code to nobody."),
    )


CONFIRMATION = account_emails.declare("confirmation", _compose, addresses.unconfirmed_address)


@transaction.atomic
def change(member: Member, address: str) -> None:
    """Send a code to a new address. A confirmed one stays in use until the new one is confirmed."""
    member = membership.lock(member)
    current = addresses.confirmed_address(member)
    if address.lower() == current.lower():
        addresses.cancel_change(member)
        return
    if current:
        Recipient.objects.filter(member=member).update(new_email=address)
    else:
        addresses.set_address(member, address, is_confirmed=False)
    send_code(member)


def send_code(member: Member) -> None:
    if addresses.unconfirmed_address(member):
        message = _("Too many emails have been sent. Use the code in one of them, or try later.")
        # Each sign-in link starts a new count, so its holder cannot use up the real member's.
        since = member.link_used_at and member.link_used_at.timestamp()
        rate_limits.enforce(f"email-code:{member.pk}:{since}", *MAX_EMAILS, message=message)
        _enqueue(member)


def welcome(member: Member, is_approved: bool = False) -> None:
    """Ask a new member to confirm the address that they signed up with, if any."""
    if member.email:
        _enqueue(member, is_approved=is_approved)


def has_failed(member: Member) -> bool:
    """Whether the latest code could not be delivered."""
    return member.deliveries.filter(
        kind=CONFIRMATION.name,
        facts__address=addresses.unconfirmed_address(member),
        status=Delivery.Status.FAILED,
    ).exists()


@transaction.atomic
def confirm(member: Member, code: str) -> None:
    member = membership.lock(member)
    if not (address := addresses.unconfirmed_address(member)):
        return
    message = _("Too many wrong codes. Try again in an hour.")
    rate_limits.enforce(f"email-guess:{member.pk}", MAX_GUESSES, message=message)
    if not constant_time_compare("".join(code.split()), code_for(member, address)):
        raise Refusal("wrong_code", _("That is not the code for this address."))
    addresses.set_address(member, address, is_confirmed=True)


@transaction.atomic
def discard(member: Member) -> None:
    """Forget the address that is not confirmed. A confirmed one stays."""
    member = membership.lock(member)
    if addresses.confirmed_address(member):
        addresses.cancel_change(member)
    elif member.email:
        addresses.set_address(member, "", is_confirmed=False)


def _enqueue(member: Member, **facts: bool) -> None:
    # This limit is silent, since a refusal would show that somebody else has given this address.
    mailbox, joined = _mailbox_key(addresses.unconfirmed_address(member)), member.joined_at.date()
    if not rate_limits.hit(f"email-code-to:{mailbox}:{joined}", MAX_PER_MAILBOX):
        account_emails.enqueue(CONFIRMATION, member, **facts)


def _mailbox_key(address: str) -> str:
    """A key that is the same for the spellings that most providers deliver to one mailbox."""
    name, _at, domain = address.lower().rpartition("@")
    mailbox = f"{name.partition('+')[0].replace('.', '')}@{domain}"
    return salted_hmac("mailbox", mailbox, algorithm="sha256").hexdigest()


def code_for(member: Member, address: str) -> str:
    """The code is the same in every email, so it does not matter which one arrives first."""
    signed = f"{member.pk}:{member.link_salt}:{address}"
    number = int(salted_hmac("email code", signed, algorithm="sha256").hexdigest(), 16)
    return f"{number % 10**DIGITS:0{DIGITS}d}"
