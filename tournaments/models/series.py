from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models.terms import TournamentSettings

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)


class Series(TournamentSettings):
    """A recurring tournament. Its rule is in the club's local dates and times, not in UTC."""

    class Repeat(models.TextChoices):
        DAILY = "daily", _("Every day")
        WEEKLY = "weekly", _("Every week")
        FORTNIGHTLY = "fortnightly", _("Every two weeks")
        MONTHLY = "monthly", _("Monthly, such as every second Friday")
        MONTH_END = "month_end", _("Monthly, such as every last Friday")

    repeat = models.CharField(_("repeat"), max_length=16, choices=Repeat)
    first_date = models.DateField(
        _("first date"), help_text=_("It sets the day of the week, and the week of the month.")
    )
    local_time = models.TimeField(_("start time"))
    last_date = models.DateField(
        _("last date"), null=True, blank=True, help_text=_("Empty to go on until you stop it.")
    )

    time_zone = models.CharField(max_length=64, editable=False)
    """The club's zone when its tournaments were last timed, so that a change can be noticed."""
    due_at = models.DateTimeField(null=True, db_index=True, editable=False)
    """When the sweep must schedule its next tournament. It is null once there are no more."""
    is_stopped = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("recurring tournament")
        verbose_name_plural = _("recurring tournaments")

    def objections(self) -> dict[str, str]:
        found = super().objections()
        if self.first_date is None:  # a form with the date missing
            return found
        if self.last_date and self.last_date < self.first_date:
            found["last_date"] = gettext("That is before the first date.")
        if self.repeat == self.Repeat.MONTH_END and not _is_in_last_week(self.first_date):
            found["repeat"] = gettext("The first date must be in the last seven days of a month.")
        return found

    def falls_on(self, day: date) -> bool:
        first = self.first_date
        if self.is_stopped or not first <= day <= (self.last_date or day):
            return False
        if self.repeat == self.Repeat.DAILY:
            return True
        if (day - first) % WEEK:
            return False
        if self.repeat == self.Repeat.WEEKLY:
            return True
        if self.repeat == self.Repeat.FORTNIGHTLY:
            return not (day - first) % (2 * WEEK)
        # Most months have no fifth Friday, so the fifth means the last.
        if self.repeat == self.Repeat.MONTH_END or first.day > 28:
            return _is_in_last_week(day)
        return (day.day - 1) // 7 == (first.day - 1) // 7

    def start_on(self, day: date) -> datetime:
        """Return that day's start in UTC.

        A time that the clocks skip moves later by the gap. A time that occurs twice is the first.
        """
        return datetime.combine(day, self.local_time, ZoneInfo(self.time_zone)).astimezone(UTC)

    def dates_after(self, moment: datetime) -> Iterator[date]:
        # Begin with yesterday, since a skipped hour can push its start past midnight.
        day = max(self.first_date, moment.astimezone(ZoneInfo(self.time_zone)).date() - DAY)
        while not self.is_stopped and day <= (self.last_date or day):
            if self.falls_on(day) and self.start_on(day) > moment:
                yield day
            day += DAY

    def next_start(self) -> datetime | None:
        """Return the next start that will be played, allowing for cancelled and moved dates."""
        now = timezone.now()
        to_come = self.events.filter(status="scheduled", starts_at__gt=now)
        starts = list(to_come.values_list("starts_at", flat=True))
        made = set(self.events.values_list("series_date", flat=True))
        if day := next((day for day in self.dates_after(now) if day not in made), None):
            starts.append(self.start_on(day))
        return min(starts, default=None)


def settings_of(source: TournamentSettings) -> dict[str, Any]:
    """Return the fields that a series and its tournaments have in common."""
    return {field.name: getattr(source, field.name) for field in TournamentSettings._meta.fields}


def _is_in_last_week(day: date) -> bool:
    return day.day + 7 > monthrange(day.year, day.month)[1]
