"""Whose clock a page tells time by."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest

COOKIE = "zone"
"""Set by `device_zone.js`."""
BY_THE_CLUBS_CLOCK = ("/admin/", "/api/")

known_zones = cache(available_timezones)


def viewers_zone(request: HttpRequest) -> str | None:
    """The device's zone, if it has named a real one and the page follows it."""
    zone = request.COOKIES.get(COOKIE)
    if zone and zone in known_zones() and not request.path_info.startswith(BY_THE_CLUBS_CLOCK):
        return zone
    return None
