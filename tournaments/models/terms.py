"""`TournamentSettings`, the fields that a tournament and a series share.

Released migrations import this module, so it cannot be renamed.
"""

from datetime import timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import MAX_CHIPS, HouseRuleFields
from games.house_bots import DEFAULT_LEVEL, level_choices
from games.models import Pace, between
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS
from tournaments.formats import FORMATS
from tournaments.formats.base import Format
from tournaments.formats.number_lists import parse_numbers
from tournaments.formats.prizes import growing_shares, parse_shares, split_prizes
from tournaments.formats.round_robin import MAX_ROUNDS
from tournaments.formats.state import FormatSettings
from tournaments.schedule import estimate

MAX_ENTRIES = 10_000
MAX_CHECK_IN_MINUTES = 1440
MAX_ANTES = 15


def format_choices() -> list[tuple[str, StrOrPromise]]:
    return [(key, _(each.name)) for key, each in FORMATS.items()]


def validate_shares(text: str) -> None:
    try:
        parse_shares(text)
    except ValueError:
        raise ValidationError(
            _("Give whole percentages that add up to 100, the largest first, such as 50, 30, 20.")
        ) from None


def parse_antes(text: str) -> tuple[int, ...]:
    """Read one ante, or an ante for each round, such as 10-20-40."""
    try:
        numbers = parse_numbers(text)
    except ValueError:
        numbers = ()
    if not numbers or not all(1 <= each <= MAX_CHIPS and each % 1 == 0 for each in numbers):
        message = _("Give a whole number from 1 to %(most)s, or several, such as 10-20-40.")
        raise ValidationError(message, params={"most": MAX_CHIPS})
    if len(numbers) > MAX_ANTES:
        raise ValidationError(_("Give at most %(most)s numbers."), params={"most": MAX_ANTES})
    if list(numbers) != sorted(numbers):
        raise ValidationError(_("The ante cannot fall from one round to the next."))
    return tuple(map(int, numbers))


class TournamentSettings(Pace, HouseRuleFields):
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
    shares_ties = models.BooleanField(
        _("players level on points share the place and the prize"),
        default=False,
        help_text=_(
            "Two who are level for first each get half of the first and second prizes. In a"
            " bracket, those who went out at the same stage with the same result share. Otherwise"
            " tie-breaks and then a lot separate them."
        ),
    )
    is_rated = models.BooleanField(_("counts for ratings"), default=True)
    counts_for_season = models.BooleanField(_("counts for the season"), default=True)
    season_weight = models.DecimalField(
        _("weight in the season"),
        max_digits=4,
        decimal_places=2,
        default=Decimal(1),
        validators=[MinValueValidator(Decimal("0.1")), MaxValueValidator(10)],
        help_text=_("Its season points are multiplied by this: 2 for a final that counts double."),
    )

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
    later_antes = models.CharField(_("ante in later rounds"), max_length=200, blank=True)
    """Such as "20-40", where the ante rises. The form takes it in one field with `ante`."""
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
        found |= self._ante_objections()
        if self.max_players and self.max_players < self.min_players:
            found["max_players"] = gettext("That is below the minimum number of players.")
        if self.max_players and self.max_players < (self.format_settings.playoff_size or 0):
            found["playoff_size"] = gettext("That is above the maximum number of players.")
        if self.max_players and self.max_players < 4 and self.format_settings.third_place:
            found["third_place"] = gettext("A match for third needs four or more players.")
        return found

    def _ante_objections(self) -> dict[str, str]:
        try:
            highest = parse_antes(f"{self.ante}-{self.later_antes}".rstrip("-"))[-1]
        except ValidationError as error:
            return {"ante": error.messages[0]}
        if self.stack >= highest:
            return {}
        if not self.later_antes:
            return {"stack": gettext("A stack must cover at least one ante.")}
        reason = gettext("A stack must cover the highest ante, which is %(ante)s.")
        return {"stack": reason % {"ante": highest}}

    @property
    def antes(self) -> tuple[int, ...]:
        """The first ante, and each that it rises to. The last one repeats."""
        return self.ante, *map(int, parse_numbers(self.later_antes))

    @property
    def antes_by_round(self) -> list[int]:
        """The ante in each round, as far as the first round that has the highest."""
        found, highest = [self.ante], self.antes[-1]
        while found[-1] < highest:
            found.append(self.ante_in(len(found) + 1))
        return found

    def ante_in(self, round_number: int) -> int:
        """Return the ante at every table of this round, including its shoot-outs."""
        antes = self.antes
        step = self.format_rules.ante_step(self.format_settings, round_number)
        return antes[min(step, len(antes) - 1)]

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
