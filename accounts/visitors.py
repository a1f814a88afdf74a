"""Who is asking, and at which club."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Club, Member


class MemberRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: Member


def member_of(request: HttpRequest) -> Member | None:
    return request.user if isinstance(request.user, Member) else None


def club_of(request: HttpRequest) -> Club:
    """The club's settings, read once per request."""
    if "club" not in vars(request):
        vars(request)["club"] = Club.get()
    club: Club = vars(request)["club"]
    return club


def club_context(request: HttpRequest) -> dict[str, Any]:
    return {"club": club_of(request), "sends_mail": settings.SENDS_MAIL}
