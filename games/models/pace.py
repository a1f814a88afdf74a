from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Pace(models.Model):
    """Settings for clocks and pauses, which tables and tournaments share."""

    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds per turn"), default=15, validators=between(1, 600)
    )
    time_bank_seconds = models.PositiveSmallIntegerField(
        _("time bank, seconds"),
        default=60,
        validators=between(0, 3600),
        help_text=_("Spare time for a whole round, spent when a turn runs over."),
    )
    trick_pause_ms = models.PositiveIntegerField(
        _("pause after a trick, ms"), default=1500, validators=between(0, 10_000)
    )
    hand_pause_ms = models.PositiveIntegerField(
        _("pause between hands, ms"), default=5000, validators=between(0, 60_000)
    )
    bot_pause_ms = models.PositiveIntegerField(
        _("pause before a bot's move, ms"), default=800, validators=between(0, 10_000)
    )
    drop_pause_seconds = models.PositiveSmallIntegerField(
        _("wait for a lost network, seconds"),
        default=300,
        validators=between(0, 300),
        help_text=_("When everybody at a table drops, its clocks stop for this long in all."),
    )
    arrival_seconds = models.PositiveSmallIntegerField(
        _("wait for players to arrive, seconds"),
        default=120,
        validators=between(0, 120),
        help_text=_("The first deal comes as soon as everybody is at the table, or after this."),
    )
    time_cap_minutes = models.PositiveSmallIntegerField(
        _("time cap for a round, minutes"),
        null=True,
        blank=True,
        validators=between(1, 600),
        help_text=_("After this, turns last 5 seconds, with no time bank. No hand is cut."),
    )

    class Meta:
        abstract = True

    def pace(self) -> dict[str, Any]:
        """Return these settings as keyword arguments for another model."""
        return {field.name: getattr(self, field.name) for field in Pace._meta.fields}
