from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.alphabet import Alphabetical
from banks.models import Account
from games.chance import new_seed
from tournaments.formats.state import FormatSettings, Revision
from tournaments.models.imports import ResultsImport
from tournaments.models.series import Series
from tournaments.models.terms import TournamentSettings

if TYPE_CHECKING:
    from tournaments.models.entries import Entry

LATE_CALL_PERIOD = timedelta(minutes=30)
"""How long after the finish a player may still call the organizer."""
EVENING = timedelta(hours=12)
"""How far from now a time can be and still belong to tonight."""
HIDDEN = "hidden"
"""The status of an imported event while its import is being stored or undone."""


class Plan(models.Model):
    """What a format stores between rounds: a bracket, or the seating of later rounds.

    It is never changed. It grows with the field, so it has a row of its own: as a column of a round
    or a tournament, it would be decoded once for every match or entry joined to them.
    """

    content = models.JSONField()

    def __str__(self) -> str:
        return f"plan {self.pk}"

    @classmethod
    def of(cls, content: Any) -> "Plan | None":
        return None if content is None else cls.objects.create(content=content)


class VisibleManager(models.Manager["Tournament"]):
    """Leaves out hidden events, so that a long import appears, or goes, all at once."""

    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().exclude(status=HIDDEN)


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
    """Its date in the series, which stays the same if it is moved or cancelled."""

    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.SCHEDULED, editable=False
    )
    cancel_reason = models.CharField(max_length=200, blank=True, editable=False)
    """The organizer's reason. It is blank when too few players came."""
    pool = models.OneToOneField(Account, models.PROTECT, related_name="tournament", editable=False)
    lot_seed = models.CharField(max_length=64, default=new_seed, editable=False)
    """Each player's lot follows from it, so leaving and joining again does not draw another."""
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, editable=False, related_name="+")
    ranking_revision = models.PositiveSmallIntegerField(
        default=Revision.CURRENT.value, editable=False
    )
    """The `Revision` of the ranking rules. A finished tournament keeps its own."""
    round_number = models.PositiveSmallIntegerField(default=0, editable=False)
    """The latest round that has been released."""
    rounds_planned = models.PositiveSmallIntegerField(default=0, editable=False)

    version = models.PositiveIntegerField(default=1, editable=False)
    """Rises with every visible change. Pages are cached by it."""
    next_round_at = models.DateTimeField(null=True, editable=False)
    is_short_of_players = models.BooleanField(default=False, editable=False)
    """Whether a round is due but waits for players who are away or at another table."""
    is_previewing = models.BooleanField(default=False, editable=False)
    """Whether the next round is drawn, and held until an organizer releases it."""
    paused_at = models.DateTimeField(null=True, editable=False)
    """When an organizer paused it. A break's countdown stands still until it is resumed."""
    drawing_until = models.DateTimeField(null=True, editable=False)
    """Set while a worker draws the next round. After this time, another may take over."""
    due_at = models.DateTimeField(null=True, db_index=True, editable=False)
    """When the sweep must next look at it."""
    ended_at = models.DateTimeField(null=True, editable=False)
    is_backdated = models.BooleanField(default=False, editable=False)
    """Whether it was played in person at `starts_at`, and entered on the site afterwards."""

    is_imported = models.BooleanField(default=False, editable=False)
    """Whether it is a past event, imported or typed in, of which only a date and places are known.

    It has no rounds and moved no chips. Its format and time of day mean nothing: never show them.
    """
    field_size = models.PositiveIntegerField(null=True, editable=False)
    """The number who played in a past event. It exceeds the entries if only some are known."""
    results_import = models.ForeignKey(
        ResultsImport, models.PROTECT, null=True, editable=False, related_name="events"
    )

    objects = VisibleManager()
    with_hidden = models.Manager["Tournament"]()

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
        """Include the date, since the tournaments of a series share a name."""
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
        """Also end late entry before the last round, which an organizer may have dropped.

        The stored setting is unchanged, so adding the round back restores it.
        """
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
        """A cache key for snapshots. `version` alone rises only once a round's tables are open."""
        return self.version, self.round_number

    @property
    def is_scheduled(self) -> bool:
        return self.status == self.Status.SCHEDULED

    @property
    def is_overdue(self) -> bool:
        """Whether its start time has passed and it is waiting for an organizer to start it."""
        return self.is_scheduled and self.start_by_hand and self.starts_at < timezone.now()

    @property
    def would_be_backdated(self) -> bool:
        """Whether starting it now would record a tournament that was already played."""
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
        """Whether it is running or starts soon enough for check-in at the door."""
        return self.is_running or (self.is_scheduled and self.starts_at <= timezone.now() + EVENING)

    @property
    def takes_rulings(self) -> bool:
        return self.round_number > 0 and not self.is_cancelled

    @property
    def check_in_at(self) -> datetime | None:
        minutes = self.check_in_minutes
        return self.starts_at - timedelta(minutes=minutes) if minutes else None

    @property
    def counts_arrivals(self) -> bool:
        """Whether the door checks players in. Days ahead, it only enters them."""
        has_check_in = self.is_scheduled and self.check_in_at is not None
        return has_check_in and (self.is_tonight or self.is_checking_in)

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
        """Now, or the moment of the pause while it is paused."""
        return self.paused_at or timezone.now()

    @property
    def takes_calls(self) -> bool:
        """Whether players may call the organizer.

        They may for a while after the finish, since that follows the last result at once.
        """
        is_fresh = self.ended_at is not None and timezone.now() - self.ended_at < LATE_CALL_PERIOD
        return self.is_running or (self.is_finished and is_fresh and not self.is_imported)

    @property
    def is_on_break(self) -> bool:
        return self.next_round_at is not None and self.next_round_at > self.clock_time

    @property
    def takes_late_entries(self) -> bool:
        """Whether late entry is open and a latecomer would have a round left to play."""
        last = min(self.format_settings.late_entry_rounds, self.rounds_planned - 1)
        return self.is_running and last > 0 and self.round_number <= last

    def still_playing(self) -> "models.QuerySet[Entry]":
        """Return the entries that are not retired, disqualified or suspended."""
        staying = self.entries.filter(retired_at=None, is_disqualified=False)
        return staying.exclude(player__member__is_active=False)

    def away(self) -> "models.QuerySet[Entry]":
        """Return the entries that are not seated until their players are back, by name."""
        away = self.still_playing().filter(is_away=True).select_related("player")
        return away.order_by(Alphabetical("player__name"))


class Alarm(models.Model):
    """When a tournament's players are to be reminded of it."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="alarm"
    )
    # The tournament's times when the alarm was set, so that a change to them can be noticed.
    starts_at = models.DateTimeField()
    check_in_at = models.DateTimeField(null=True)

    has_reminded = models.BooleanField(default=False)
    has_called_to_check_in = models.BooleanField(default=False)
    has_made_last_call = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.tournament_id)


class PendingNews(models.Model):
    """A new tournament that the club has yet to be told of."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="+"
    )
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.tournament_id)


class Announcement(models.Model):
    """An organizer's message to everybody in a tournament."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="announcements")
    text = models.CharField(_("announcement"), max_length=300)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def when(self) -> str:
        """The time, and the date too unless that is today."""
        at = timezone.localtime(self.at)
        return date_format(at, "H:i" if at.date() == timezone.localdate() else "j E, H:i")
