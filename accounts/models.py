import zoneinfo
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.alphabet import AlphabeticalKey
from banks.models import Account, Posting
from realtime import prepared

MAX_CHIPS = 1_000_000
"""The most that any one form moves or stakes."""


class Player(models.Model):
    """Whoever can sit at a table. Not every player can sign in."""

    class Kind(models.TextChoices):
        MEMBER = "member", _("Member")
        PROGRAM = "program", _("Member's program")
        BOT = "bot", _("Bot")
        GUEST = "guest", _("Guest")

    MEMBER_KINDS = (Kind.MEMBER, Kind.PROGRAM)
    """Those who have a sign-in."""
    BOT_KINDS = (Kind.BOT, Kind.PROGRAM)
    """Those who are not people."""

    name = models.CharField(_("name"), max_length=names.MAX_LENGTH)
    key = models.CharField(max_length=names.MAX_LENGTH * 3, unique=True, editable=False)
    sort_key = AlphabeticalKey(db_index=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.MEMBER)
    bot_level = models.CharField(max_length=16, blank=True)
    wallet = models.OneToOneField(Account, models.PROTECT, related_name="player")

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = names.name_key(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    @property
    def is_house_bot(self) -> bool:
        """The server makes its moves."""
        return self.kind == self.Kind.BOT

    @property
    def is_program(self) -> bool:
        """A member's own program makes its moves, on the same clock as a person."""
        return self.kind == self.Kind.PROGRAM

    @property
    def is_labelled_bot(self) -> bool:
        """Either of those: it carries the label, and has no rating and no season points."""
        return self.kind in self.BOT_KINDS

    @property
    def labelled_name(self) -> str:
        """For where a badge will not go. The house's bots say it in their names."""
        return _("[bot] %(name)s") % {"name": self.name} if self.is_program else self.name


class MemberManager(BaseUserManager["Member"]):
    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.get(player__key=names.name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Member":
        from accounts.membership import enrol  # which imports these models

        member = self.model(username=username, **fields)
        member.set_password(password)
        return enrol(member)

    def organizers(self) -> models.QuerySet["Member"]:
        return self.filter(role=Member.Role.ORGANIZER, is_active=True)


class Member(AbstractBaseUser):
    """A sign-in, and the player that it plays as."""

    class Role(models.TextChoices):
        MEMBER = "member", _("Member")
        ORGANIZER = "organizer", _("Organizer")

    username = models.CharField(
        _("name"), max_length=names.MAX_LENGTH, unique=True, validators=names.validators
    )
    full_name = models.CharField(_("full name"), max_length=names.MAX_FULL_LENGTH, blank=True)
    """The person's own name, which organizers keep. Other members never see it."""
    email = models.EmailField(_("email"), blank=True)
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.MEMBER)
    is_active = models.BooleanField(_("access"), default=True)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    player = models.OneToOneField(Player, models.PROTECT, related_name="member", editable=False)
    let_in_at = models.DateTimeField(null=True, editable=False)
    """When an organizer's sign-in link last opened the account."""
    closed_at = models.DateTimeField(null=True, editable=False)
    former_name = models.CharField(max_length=64, blank=True, editable=False)
    """For a closed account, `names.fingerprint` of its name, so that no old list brings it back."""

    objects: ClassVar[MemberManager] = MemberManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return self.username

    @property
    def is_organizer(self) -> bool:
        return self.is_active and self.role == self.Role.ORGANIZER

    # The admin asks these three. An organizer may do all that it offers, and each
    # ModelAdmin offers only what is safe.
    @property
    def is_staff(self) -> bool:
        return self.is_organizer

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_organizer

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_organizer


def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone)
    return [(zone, zone.replace("_", " ")) for zone in ("UTC", *zones)]


class Club(models.Model):
    """The club's settings, in a single row."""

    class Joining(models.TextChoices):
        OPEN = "open", _("Anybody can join")
        APPROVAL = "approval", _("By an organizer's approval")
        INVITATION = "invitation", _("By invitation only")

    name = models.CharField(_("club name"), max_length=60, default="Горб")
    time_zone = models.CharField(_("time zone"), max_length=64, choices=time_zones, default="UTC")
    welcome_chips = models.PositiveIntegerField(
        _("welcome chips"),
        default=1000,
        validators=[MaxValueValidator(MAX_CHIPS)],
        help_text=_("Every new member starts with these."),
    )
    daily_chips = models.PositiveIntegerField(
        _("daily top-up"),
        default=100,
        validators=[MaxValueValidator(MAX_CHIPS)],
        help_text=_(
            "A member who has fewer chips is brought up to this many, by at most this many a day."
        ),
    )
    joining = models.CharField(
        _("joining the club"),
        max_length=16,
        choices=Joining,
        default=Joining.OPEN,
        help_text=_("Invitations and walk-ins work whichever you choose."),
    )
    members_only = models.BooleanField(
        _("members only"),
        default=False,
        help_text=_(
            "Nothing can be seen without signing in. While anybody can join, anybody can sign in."
        ),
    )
    offers_practice = models.BooleanField(
        _("practice games"),
        default=True,
        help_text=_("Games against bots, with no account needed and no club chips at stake."),
    )
    founded_at = models.DateTimeField(null=True, editable=False)
    is_demo = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("club settings")
        verbose_name_plural = _("club settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def get(cls) -> "Club":
        return (_the_club() or cls.objects.get_or_create(pk=1))[0]


@prepared.Query
def _the_club() -> models.QuerySet[Club]:
    return Club.objects.filter(pk=1)


class AuditEntry(models.Model):
    """What an organizer did, to whom and why. Written in the same transaction as the deed."""

    class Deed(models.TextChoices):
        CHIPS = "chips", _("Gave or took chips")
        RESET_LINK = "reset_link", _("Made a password link")
        LINK = "link", _("Made a sign-in link")
        LINK_USED = "link_used", _("A sign-in link was used")
        SECOND_FACTOR = "second_factor", _("Turned off two-step sign-in")
        STANDING = "standing", _("Changed a role or access")
        LABELLED = "labelled", _("Labelled an account as a bot")
        UNLABELLED = "unlabelled", _("Took the bot label off an account")
        DECLARED = "declared", _("A member declared their account a bot")
        APPROVED = "approved", _("Approved an application")
        DECLINED = "declined", _("Declined an application")
        INVITED = "invited", _("Made an invitation")
        UNINVITED = "uninvited", _("Revoked an invitation")
        WALK_IN = "walk_in", _("Added a walk-in")
        ADMITTED = "admitted", _("Let a player in at the door")
        CLOSED = "closed", _("A member closed their account")
        CLOSED_FOR = "closed_for", _("Closed a suspended member's account")
        DATA = "data", _("Downloaded a suspended member's data")
        FULL_NAME = "full_name", _("Changed a member's full name")
        LINE_REMOVED = "line_removed", _("Removed a chat message")
        LINE_KEPT = "line_kept", _("Dismissed a chat report")
        CLUB = "club", _("Changed the club's settings")
        RULING = "ruling", _("Made a ruling")
        ANSWER = "answer", _("Answered a call")
        BOTS = "bots", _("Entered or withdrew bots")
        REMOVAL = "removal", _("Removed a player from a tournament")
        SCORECARD = "scorecard", _("Entered a table's result")
        OVERRULE = "overrule", _("Overruled a player's result")
        START = "start", _("Started a tournament")
        SETTINGS = "settings", _("Scheduled or changed a tournament")
        POSTPONE = "postpone", _("Postponed a tournament")
        CHECK_IN = "check_in", _("Checked a player in")
        BACK = "back", _("Marked a player as back")
        KEPT_APART = "kept_apart", _("Kept two players apart")
        REUNITED = "reunited", _("Stopped keeping two players apart")
        PAUSE = "pause", _("Paused play")
        RESUME = "resume", _("Resumed play")
        TIME = "time", _("Added time")
        LAST_ROTATION = "last_rotation", _("Called the last rotation")
        BREAK_ENDED = "break_ended", _("Ended a break")
        ROUNDS = "rounds", _("Added or dropped a round")
        ANNOUNCEMENT = "announcement", _("Made an announcement")
        RELEASE = "release", _("Released a round's seating")
        SWAP = "swap", _("Swapped two players")
        REDRAW = "redraw", _("Drew a round again")
        SUBSTITUTE = "substitute", _("Replaced a player")
        CANCEL = "cancel", _("Cancelled a tournament")
        SEASON = "season", _("Set up or changed a season")
        SEASON_CLOSED = "season_closed", _("Closed a season")
        SEASON_DELETED = "season_deleted", _("Deleted a season")
        IMPORT = "import", _("Imported members")
        EXPORT = "export", _("Exported a list")
        RATINGS = "ratings", _("Rebuilt the ratings")

    at = models.DateTimeField(_("time"), default=timezone.now)
    organizer = models.ForeignKey(
        Member, models.PROTECT, null=True, related_name="+", verbose_name=_("organizer")
    )
    """Empty for a command run on the server."""
    deed = models.CharField(_("action"), max_length=16, choices=Deed)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", verbose_name=_("player")
    )
    detail = models.CharField(_("details"), max_length=200, blank=True)
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    is_own_table = models.BooleanField(_("own table"), default=False)
    """The organizer was playing at the table concerned."""
    posting = models.OneToOneField(
        Posting, models.PROTECT, null=True, related_name="audit_entry", verbose_name=_("posting")
    )
    token = models.CharField(max_length=20, blank=True, editable=False)
    """From the form, for a deed that would otherwise be done again by a second tap."""

    class Meta:
        verbose_name = _("audit log entry")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return self.get_deed_display()
