from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.visitors import club_of, member_of
from accounts.zones import viewers_zone

GetResponse = Callable[[HttpRequest], HttpResponse]


def locale_middleware(get_response: GetResponse) -> GetResponse:
    """Speak the member's chosen language, and tell time by their device or else the club."""

    def middleware(request: HttpRequest) -> HttpResponse:
        member = member_of(request)
        if member and member.language:
            translation.activate(member.language)
        with timezone.override(viewers_zone(request) or club_of(request).time_zone):
            return get_response(request)

    return middleware
