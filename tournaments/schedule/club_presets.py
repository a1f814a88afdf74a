"""Services for the club's own presets."""

from datetime import datetime, timedelta

from django.db import transaction

from accounts.changes import between
from accounts.models import Member
from accounts.zones import club_zone
from tournaments.audit import Action, record
from tournaments.models import ClubPreset, Tournament
from tournaments.models.series import settings_of


def usual_start(tournament: Tournament) -> datetime:
    """Return the start by the club's clock. One started by hand is put to the nearest quarter."""
    start = tournament.starts_at.astimezone(club_zone())
    if not (start.second or start.microsecond):
        return start
    start += timedelta(minutes=7, seconds=30)
    return start.replace(minute=start.minute // 15 * 15, second=0, microsecond=0)


@transaction.atomic
def save(tournament: Tournament, name: str, by: Member) -> ClubPreset:
    """Keep the tournament's settings under `name`, in place of any preset of that name."""
    start = usual_start(tournament)
    values = settings_of(tournament) | {"weekday": start.weekday(), "local_time": start.time()}
    before = ClubPreset.objects.filter(name=name).first()
    preset, _is_new = ClubPreset.objects.update_or_create(
        name=name, defaults=values | {"name": name}
    )
    changes = between(before, preset, settings_of(preset)) if before else ""
    record(preset, by, Action.PRESET, changes=changes)
    return preset


@transaction.atomic
def remove(preset: ClubPreset, by: Member) -> None:
    if ClubPreset.objects.filter(pk=preset.pk).delete()[0]:
        record(preset, by, Action.PRESET_REMOVED)
