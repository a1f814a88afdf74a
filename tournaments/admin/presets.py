"""Presets that fill in the form for a new tournament."""

from calendar import FRIDAY, SATURDAY, SUNDAY
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.alphabet import alphabetical
from tournaments.models import ClubPreset, Tournament, TournamentSettings
from tournaments.models.series import settings_of
from tournaments.schedule.club_presets import usual_start

USUAL_FIELD = 16
MAX_EXPECTED_PLAYERS = 1000
MIN_LEAD_TIME = timedelta(minutes=15)
"""The least time between now and a preset's start, so that people can join."""


@dataclass(frozen=True)
class Preset:
    name: StrOrPromise
    settings: Mapping[str, Any]
    hour: int | None = None
    """The hour at which it starts, or None for as soon as people can gather."""
    minute: int = 0
    weekday: int | None = None
    players: int = USUAL_FIELD

    @property
    def tournament_settings(self) -> TournamentSettings:
        return Tournament(**self.settings)

    def next_start(self, now: datetime) -> datetime:
        """Return the preset's next start time. `now` is in the club's time zone."""
        soonest = (now.astimezone(UTC) + MIN_LEAD_TIME).astimezone(now.tzinfo)
        if self.hour is None:
            start = soonest.replace(second=0, microsecond=0).astimezone(UTC)
            return start + timedelta(minutes=15 - soonest.minute % 15)
        start = datetime.combine(soonest, time(self.hour, self.minute), now.tzinfo)
        while start < soonest or self.weekday not in (None, start.weekday()):
            start += timedelta(days=1)
        return start

    def initial(self, now: datetime) -> dict[str, Any]:
        """Return the form's values, for the first start that is not on the calendar already."""
        namesakes = Tournament.objects.filter(name=str(self.name), ended_at=None)
        taken, start = set(namesakes.values_list("starts_at", flat=True)), self.next_start(now)
        while start.astimezone(UTC) in taken:
            start = self.next_start(start.astimezone(now.tzinfo))
        own = {"name": self.name, "starts_at": start, "expected": self.players}
        return {**self.settings, **own}


def own_presets() -> dict[str, Preset]:
    """Return the club's last tournament, under the key "last", and its saved presets, by id."""
    found = {}
    if last := _last_tournament():
        came = USUAL_FIELD if last.is_scheduled else last.entries.count()
        start, players = usual_start(last), max(came, last.min_players)
        found["last"] = _like(last, start.weekday(), start.time(), players)
    for saved in sorted(ClubPreset.objects.all(), key=lambda each: alphabetical(each.name)):
        found[str(saved.pk)] = _like(saved, saved.weekday, saved.local_time, USUAL_FIELD)
    return found


def _last_tournament() -> Tournament | None:
    """Return the latest that was played or, in a club that has played none, scheduled."""
    own = Tournament.objects.filter(is_imported=False).exclude(status=Tournament.Status.CANCELLED)
    latest = own.order_by("-starts_at", "-pk")
    return latest.exclude(status=Tournament.Status.SCHEDULED).first() or latest.first()


def _like(source: TournamentSettings, weekday: int, at: time, players: int) -> Preset:
    players = min(players, MAX_EXPECTED_PLAYERS)
    return Preset(source.name, settings_of(source), at.hour, at.minute, weekday, players)


PRESETS = {
    "friday": Preset(
        _("Friday night"),
        {
            "round_count": 6,
            "break_seconds": 300,
            "late_entry_rounds": 1,
            "prize_table": TournamentSettings.PrizeTable.TOP_THREE,
        },
        hour=19,
        weekday=FRIDAY,
    ),
    "real-cards": Preset(
        _("Real cards evening"),
        {
            "is_in_person": True,
            "start_by_hand": True,
            "round_count": 4,
            "break_seconds": 300,
            "late_entry_rounds": 1,
            "prize_table": TournamentSettings.PrizeTable.TOP_THREE,
        },
        hour=19,
    ),
    "knockout": Preset(
        _("Quick knockout"),
        {
            "format": "knockout",
            "rotations": 1,
            "break_seconds": 60,
            "buy_in": 50,
            "prize_table": TournamentSettings.PrizeTable.WINNER,
        },
    ),
    "heads-up": Preset(
        _("Heads-up cup"),
        {
            "format": "knockout",
            "table_size": 2,
            "rotations": 5,
            "third_place": True,
            "prize_table": TournamentSettings.PrizeTable.TOP_THREE,
        },
        hour=18,
        weekday=SATURDAY,
    ),
    "duplicate": Preset(
        _("Duplicate evening"),
        {"format": "duplicate", "prize_table": TournamentSettings.PrizeTable.TOP_THREE},
        hour=19,
        players=12,
    ),
    "bots": Preset(
        _("People and programs"),
        {"programs_allowed": True, "buy_in": 0, "added_prize": 500, "break_seconds": 60},
        hour=19,
    ),
    "championship": Preset(
        _("Club championship"),
        {
            "format": "swiss-playoff",
            "round_count": 7,
            "playoff_size": 8,
            "break_seconds": 300,
            "check_in_minutes": 30,
            "buy_in": 200,
            "prize_table": TournamentSettings.PrizeTable.GROWING,
        },
        hour=15,
        weekday=SUNDAY,
        players=24,
    ),
}
