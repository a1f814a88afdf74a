from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.alphabet import Alphabetical
from banks.models import Account
from games.chance import new_seed
from tournaments.formats.state import FormatSettings, Revision
from tournaments.models.plans import Plan
from tournaments.models.series import Series
from tournaments.models.terms import TournamentSettings

if TYPE_CHECKING:
    from tournaments.models.entries import Entry

LATE_CALLS = timedelta(minutes=30)
EVENING = timedelta(hours=12)


class Tournament(TournamentSettings):
    class Status(models.TextChoices):
        SCHEDULED = "scheduled", _("Open for entries")
        RUNNING = "running", _("Playing now")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    starts_at = models.DateTimeField(_("start time"))
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, editable=False, related_name="events"
    )
    series_date = models.DateField(null=True, editable=False)
    """The date of its series that it stands for, even if it is moved or cancelled."""

    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.SCHEDULED, editable=False
    )
    cancel_reason = models.CharField(max_length=200, blank=True, editable=False)
    """The organizer's words; blank when too few came."""
    pool = models.OneToOneField(Account, models.PROTECT, related_name="tournament", editable=False)
    lot_seed = models.CharField(max_length=64, default=new_seed, editable=False)
    """Each player's lot follows from it, so leaving and joining again does not draw another."""
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, editable=False, related_name="+")
    ranking_revision = models.PositiveSmallIntegerField(
        default=Revision.CURRENT.value, editable=False
    )
    """Standings are computed afresh, so one that has ended must keep the rules it was ranked by."""
    round_number = models.PositiveSmallIntegerField(default=0, editable=False)
    """The latest round to have been drawn."""
    rounds_planned = models.PositiveSmallIntegerField(default=0, editable=False)

    version = models.PositiveIntegerField(default=1, editable=False)
    next_round_at = models.DateTimeField(null=True, editable=False)
    is_short_of_players = models.BooleanField(default=False, editable=False)
    """A round is due, and is waiting for those who are away or at another table."""
    is_previewing = models.BooleanField(default=False, editable=False)
    """The next round is drawn, and held until an organizer releases it."""
    paused_at = models.DateTimeField(null=True, editable=False)
    """When an organizer paused it all. Its break stands at this moment until she resumes it."""
    drawing_until = models.DateTimeField(null=True, editable=False)
    """A worker is drawing the next round. After this it is given up for lost."""
    due_at = models.DateTimeField(null=True, db_index=True, editable=False)
    """When the sweep must next look at it."""
    ended_at = models.DateTimeField(null=True, editable=False)
    is_backdated = models.BooleanField(default=False, editable=False)
    """It was played with real cards at `starts_at`, and is entered on the site afterwards."""

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            models.Index(fields=["status", "starts_at"]),
            models.Index(fields=["starts_at"]),
            models.Index(fields=["ended_at"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["series", "series_date"], name="one_event_per_date")
        ]

    def __str__(self) -> str:
        """With the date, since the events of a series have one name."""
        if self.starts_at is None:  # a form with the date missing
            return self.name
        return f"{self.name}, {dateformat.format(timezone.localtime(self.starts_at), 'j E')}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    def objections(self) -> dict[str, str]:
        found = super().objections()
        if self.pk and self.max_players and self.entries.count() > self.max_players:
            found["max_players"] = gettext("More than that have already joined.")
        if self.pk and self.is_in_person and self.entries.filter(player__kind="bot").exists():
            found["is_in_person"] = gettext("Bots cannot hold real cards. Withdraw them first.")
        if self.pk and self.is_scheduled and self.shuts_out_entrants(self.programs_allowed):
            found["programs_allowed"] = gettext("Members' bots have joined. Remove them first.")
        return found

    def shuts_out_entrants(self, programs_allowed: bool) -> bool:
        return not programs_allowed and self.entries.filter(is_program=True).exists()

    @property
    def format_settings(self) -> FormatSettings:
        """A dropped round shortens late entry only for as long as it stays dropped."""
        format_settings = super().format_settings
        if self.is_scheduled or not format_settings.round_count:
            return format_settings
        return replace(
            format_settings,
            late_entry_rounds=min(
                format_settings.late_entry_rounds, format_settings.round_count - 1
            ),
        )

    @property
    def exact_version(self) -> tuple[int, int]:
        """For what is worked out from a snapshot. `version` waits for a new round's tables."""
        return self.version, self.round_number

    @property
    def is_scheduled(self) -> bool:
        return self.status == self.Status.SCHEDULED

    @property
    def is_overdue(self) -> bool:
        """Its time has passed, and nothing will happen until an organizer starts it."""
        return self.is_scheduled and self.start_by_hand and self.starts_at < timezone.now()

    @property
    def would_be_backdated(self) -> bool:
        """Whether a start now is taken for the record of an evening that has been played."""
        return self.is_in_person and self.starts_at < timezone.now() - EVENING

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_cancelled(self) -> bool:
        return self.status == self.Status.CANCELLED

    @property
    def is_tonight(self) -> bool:
        """Whether people can be let in to it at the door."""
        return self.is_running or (self.is_scheduled and self.starts_at <= timezone.now() + EVENING)

    @property
    def takes_rulings(self) -> bool:
        return self.round_number > 0 and not self.is_cancelled

    @property
    def check_in_at(self) -> datetime | None:
        minutes = self.check_in_minutes
        return self.starts_at - timedelta(minutes=minutes) if minutes else None

    @property
    def is_checking_in(self) -> bool:
        opens = self.check_in_at
        return self.is_scheduled and opens is not None and opens <= timezone.now()

    @property
    def is_played_out(self) -> bool:
        """Whether its last round is over, and only the prizes are left."""
        return self.next_round_at is not None and 0 < self.round_number >= self.rounds_planned

    @property
    def clock_time(self) -> datetime:
        return self.paused_at or timezone.now()

    @property
    def takes_calls(self) -> bool:
        """For a while after the finish too, which follows the last result at once."""
        is_fresh = self.ended_at is not None and timezone.now() - self.ended_at < LATE_CALLS
        return self.is_running or (self.is_finished and is_fresh)

    @property
    def is_on_break(self) -> bool:
        return self.next_round_at is not None and self.next_round_at > self.clock_time

    @property
    def takes_late_entries(self) -> bool:
        """Only while there is a round left for a latecomer to play."""
        last = min(self.format_settings.late_entry_rounds, self.rounds_planned - 1)
        return self.is_running and last > 0 and self.round_number <= last

    def still_playing(self) -> "models.QuerySet[Entry]":
        """Those who have not retired, and are not disqualified or suspended."""
        staying = self.entries.filter(retired_at=None, is_disqualified=False)
        return staying.exclude(player__member__is_active=False)

    def away(self) -> "models.QuerySet[Entry]":
        """Those who are not being seated until they are back, by name."""
        away = self.still_playing().filter(is_away=True).select_related("player")
        return away.order_by(Alphabetical("player__name"))
