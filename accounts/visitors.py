"""Who is asking, and at which club."""

from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts.models import Club, Member

GUEST_KEY = "guest_player"


class MemberRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: Member


def member_of(request: HttpRequest) -> Member | None:
    return request.user if isinstance(request.user, Member) else None


def player_id_of(user: object, session: SessionBase) -> int | None:
    """A member's player, or that of a guest who has played in this session."""
    return user.player_id if isinstance(user, Member) else session.get(GUEST_KEY)


def club_of(request: HttpRequest) -> Club:
    """The club's settings, read once per request."""
    if "club" not in vars(request):
        vars(request)["club"] = Club.get()
    club: Club = vars(request)["club"]
    return club


def club_context(request: HttpRequest) -> dict[str, Any]:
    return {"club": club_of(request), "sends_mail": settings.SENDS_MAIL}
