"""`TournamentSettings`, the fields that a tournament and a series share.

Released migrations import this module, so it cannot be renamed.
"""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import MAX_CHIPS
from games.house_bots import DEFAULT_LEVEL, level_choices
from games.models import Pace, between
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS
from tournaments.formats import FORMATS
from tournaments.formats.base import Format
from tournaments.formats.prizes import growing_shares, parse_shares, split_prizes
from tournaments.formats.round_robin import MAX_ROUNDS
from tournaments.formats.state import FormatSettings
from tournaments.schedule import estimate

MAX_ENTRIES = 10_000
MAX_CHECK_IN_MINUTES = 1440


def format_choices() -> list[tuple[str, StrOrPromise]]:
    return [(key, _(each.name)) for key, each in FORMATS.items()]


def validate_shares(text: str) -> None:
    try:
        parse_shares(text)
    except ValueError:
        raise ValidationError(
            _("Give whole percentages that add up to 100, the largest first, such as 50, 30, 20.")
        ) from None


class TournamentSettings(Pace):
    class PrizeTable(models.TextChoices):
        WINNER = "winner", _("Winner takes all")
        TOP_THREE = "top_three", _("Top three: 50, 30 and 20%")
        GROWING = "growing", _("Top quarter of the field")
        OWN = "own", _("Percentages of my own")

    name = models.CharField(pgettext_lazy("of an event", "name"), max_length=80)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    start_by_hand = models.BooleanField(
        _("wait for me to press Start"),
        default=False,
        help_text=_("Otherwise the first round is seated by itself at the start time."),
    )

    min_players = models.PositiveSmallIntegerField(
        _("fewest players"),
        default=MIN_PLAYERS,
        validators=between(MIN_PLAYERS, 1000),
        help_text=_("With fewer at the start time, it is cancelled and buy-ins are refunded."),
    )
    max_players = models.PositiveSmallIntegerField(
        _("most players"),
        null=True,
        blank=True,
        validators=between(MIN_PLAYERS, MAX_ENTRIES),
        help_text=_("Others join a waiting list, and get any place that falls free."),
    )
    check_in_minutes = models.PositiveSmallIntegerField(
        _("check-in, minutes before the start"),
        null=True,
        blank=True,
        validators=between(1, MAX_CHECK_IN_MINUTES),
        help_text=_("Those who do not check in are refunded and left out. Empty for no check-in."),
    )
    late_entry_rounds = models.PositiveSmallIntegerField(
        _("rounds that a latecomer may miss"),
        default=0,
        validators=between(0, MAX_ROUNDS),
        help_text=_("They score nothing for those. With 0, entries close at the start."),
    )
    programs_allowed = models.BooleanField(
        _("members' bots may enter"),
        default=False,
        help_text=_("Accounts that members' programs play. The club's own bots are yours to add."),
    )
    """Whether accounts labelled as bots may enter. If false, its tables take no moves by token."""

    buy_in = models.PositiveIntegerField(
        _("buy-in"),
        default=100,
        validators=between(0, MAX_CHIPS),
        help_text=_("Paid from each player's wallet into the prize pool."),
    )
    added_prize = models.PositiveIntegerField(
        _("added by the club"), default=0, validators=between(0, MAX_CHIPS)
    )
    prize_table = models.CharField(
        _("prize table"), max_length=16, choices=PrizeTable, default=PrizeTable.OWN
    )
    prize_shares = models.CharField(
        _("prizes, %"),
        max_length=200,
        default="50, 30, 20",
        validators=[validate_shares],
        help_text=_("The share of the pool for first place, second place and so on."),
    )
    is_rated = models.BooleanField(_("counts for ratings"), default=True)
    counts_for_season = models.BooleanField(_("counts for the season"), default=True)

    format = models.CharField(_("format"), max_length=32, choices=format_choices, default="swiss")
    is_in_person = models.BooleanField(
        _("played with real cards"),
        default=False,
        help_text=_("The server seats the rounds, and players or you enter each table's result."),
    )
    table_size = models.PositiveSmallIntegerField(
        _("players at a table"),
        default=4,
        validators=between(MIN_PLAYERS, MAX_PLAYERS),
    )
    no_larger = models.BooleanField(
        _("no table larger than that"),
        default=False,
        help_text=_("A round lasts as long as its largest table, so this can save time."),
    )
    round_count = models.PositiveSmallIntegerField(
        _("rounds"),
        null=True,
        blank=True,
        default=5,
        validators=between(1, MAX_ROUNDS),
    )
    playoff_size = models.PositiveSmallIntegerField(
        _("players in the playoff"),
        null=True,
        blank=True,
        validators=between(MIN_PLAYERS, 256),
        help_text=_("Empty for one final table."),
    )
    advancing = models.PositiveSmallIntegerField(
        _("players who go on from each table"),
        null=True,
        blank=True,
        validators=between(1, MAX_PLAYERS - 1),
        help_text=_("Empty for half of the table. At a small table, somebody is still out."),
    )
    third_place = models.BooleanField(_("match for third place"), default=False)
    filler_level = models.CharField(
        _("bots in empty chairs"), max_length=16, choices=level_choices, default=DEFAULT_LEVEL
    )

    rotations = models.PositiveSmallIntegerField(
        _("dealer rotations in a round"),
        default=2,
        validators=between(1, 20),
        help_text=_("Two rotations at a table of four take about 15 minutes."),
    )
    ante = models.PositiveIntegerField(_("ante"), default=10, validators=between(1, MAX_CHIPS))
    stack = models.PositiveIntegerField(
        _("stack"),
        default=500,
        validators=between(1, MAX_CHIPS),
        help_text=_("Table chips that each player gets afresh for every round."),
    )
    break_seconds = models.PositiveIntegerField(
        _("break between rounds, seconds"), default=180, validators=between(0, 86_400)
    )
    previews_seating = models.BooleanField(
        _("show me each round's seating first"),
        default=False,
        help_text=_("A round then waits in the control room until you release it."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if objections := self.objections():
            raise ValidationError(objections)

    def objections(self) -> dict[str, str]:
        """Return the reason for each setting that cannot work with the others, by field name."""
        if self.format not in FORMATS:
            return {"format": gettext("There is no such format.")}
        found = {
            name: gettext(reason)
            for name, reason in self.format_rules.objections(self.format_settings)
        }
        if self.is_in_person and self.format_rules.shares_deals:
            found["is_in_person"] = gettext(
                "Duplicate needs the same deals at every table, which only the server can deal."
            )
        if self.is_in_person and self.programs_allowed:
            found["programs_allowed"] = gettext("Bots cannot hold real cards.")
        if self.stack < self.ante:
            found["stack"] = gettext("A stack must cover at least one ante.")
        if self.max_players and self.max_players < self.min_players:
            found["max_players"] = gettext("That is fewer than the fewest players.")
        if self.max_players and self.max_players < (self.format_settings.playoff_size or 0):
            found["playoff_size"] = gettext("That is more than can enter.")
        if self.max_players and self.max_players < 4 and self.format_settings.third_place:
            found["third_place"] = gettext("A match for third needs four or more players.")
        return found

    @property
    def format_rules(self) -> Format:
        """The `Format` object that draws and ranks it."""
        return FORMATS[self.format]

    @property
    def format_settings(self) -> FormatSettings:
        """The settings that its format reads. The rest keep defaults, so they do no harm."""
        return FormatSettings(
            self.table_size, **{each: getattr(self, each) for each in self.format_rules.settings}
        )

    @property
    def has_points(self) -> bool:
        return self.format_rules.is_for_points(self.format_settings, 1)

    def rounds_for(self, players: int) -> int:
        return estimate.round_count(self, players)

    def estimated_length(self, players: int) -> timedelta:
        return estimate.length(self, players)

    @property
    def shares(self) -> tuple[int, ...]:
        """The percentages from first place down, or none if the prizes grow with the field."""
        match self.prize_table:
            case self.PrizeTable.WINNER:
                return (100,)
            case self.PrizeTable.TOP_THREE:
                return (50, 30, 20)
            case self.PrizeTable.GROWING:
                return ()
        return parse_shares(self.prize_shares)

    def prizes(self, pool: int, players: int) -> list[int]:
        """Return the prizes from first place down. They add up to the pool."""
        return split_prizes(pool, self.shares or growing_shares(players), players)
