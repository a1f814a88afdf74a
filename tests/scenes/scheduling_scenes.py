"""Set-ups for the browser test of scheduling."""

from accounts.models import Club
from tests.scenes.club_scenes import sessions


def organizer_in(zone):
    Club.objects.update_or_create(pk=1, defaults={"time_zone": zone})
    return sessions(["Ольга"], role="organizer")["Ольга"]
