from django.http import HttpRequest

from accounts.emails import addresses
from accounts.models import Member
from core.sockets.consumer import close_sockets


def signed_out(request: HttpRequest, user: Member | None, **_signal: object) -> None:
    """An open socket would go on showing the member's cards to whoever has the device next."""
    if user:
        close_sockets(user.pk, request.session.session_key)


def password_was_reset(user: Member, **_signal: object) -> None:
    """Whoever had the account meanwhile may have left an address of theirs to confirm later."""
    addresses.cancel_change(user)
