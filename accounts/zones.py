"""The club's time zone, and that of the viewer's device."""

from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from accounts.models import Club

COOKIE = "zone"
"""Set by `device_time_zone.js`."""
CLUB_TIME_PATHS = ("/admin/", "/api/")

known_zones = cache(available_timezones)


def club_zone() -> ZoneInfo:
    return ZoneInfo(Club.get().time_zone)


def club_today() -> date:
    return datetime.now(club_zone()).date()


def viewers_zone(request: HttpRequest) -> str | None:
    """The device's time zone. None if it is unknown, or if this page always uses the club's."""
    zone = request.COOKIES.get(COOKIE)
    if zone and zone in known_zones() and not request.path_info.startswith(CLUB_TIME_PATHS):
        return zone
    return None
