"""Players, who sit at tables, and members, who sign in."""

from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import SESSION_KEY, hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import bot_names, names
from accounts.alphabet import AlphabeticalKey
from accounts.avatars import faces
from banks.models import Account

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
    """The kinds of player that have a `Member`."""
    BOT_KINDS = (Kind.BOT, Kind.PROGRAM)
    """The kinds of player that are not people."""

    name = models.CharField(_("name"), max_length=names.MAX_LENGTH)
    key = models.CharField(max_length=names.MAX_LENGTH * 3, unique=True, editable=False)
    sort_key = AlphabeticalKey(db_index=True)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.MEMBER)
    bot_level = models.CharField(max_length=16, blank=True)
    face = models.CharField(max_length=16, blank=True, editable=False)
    """The `faces.Face` that the player chose, if any."""
    photo_digest = models.CharField(max_length=16, blank=True, editable=False)
    """Set while there is a `Photo`. It is part of its address, so browsers may keep it for good."""
    wallet = models.OneToOneField(Account, models.PROTECT, related_name="player")
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="merged"
    )
    """For a second record of one person: the player that stayed, which is never itself merged.

    The row keeps its name and its wallet, so that old links, imports and the ledger lead there.
    """

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.shown_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = names.name_key(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    @property
    def current(self) -> "Player":
        """The player who stands for this one now: itself, unless it was merged into another."""
        return self.merged_into or self

    def records(self) -> models.QuerySet["Player"]:
        """This player, and those that were merged into it."""
        return Player.objects.filter(models.Q(pk=self.pk) | models.Q(merged_into=self.pk))

    def wallets(self) -> list[int]:
        """The ids of the wallets whose history is this player's. Only their own holds chips."""
        return list(self.records().values_list("wallet", flat=True))

    @property
    def is_house_bot(self) -> bool:
        """Whether the server makes this player's moves."""
        return self.kind == self.Kind.BOT

    @property
    def is_guest(self) -> bool:
        """Whether only a browser's session stands for this player."""
        return self.kind == self.Kind.GUEST

    @property
    def is_program(self) -> bool:
        """Whether a member's own program makes the moves, on the same clock as a person."""
        return self.kind == self.Kind.PROGRAM

    @property
    def is_labelled_bot(self) -> bool:
        """Whether this is a house bot or a program. Neither has a rating or season points."""
        return self.kind in self.BOT_KINDS

    @property
    def russian_name(self) -> str | None:
        """Only a house bot has a second name."""
        return bot_names.in_russian(self.name) if self.is_house_bot else None

    @property
    def shown_name(self) -> str:
        """The name in the reader's language."""
        return (get_language() == "ru" and self.russian_name) or self.name

    @property
    def labelled_name(self) -> str:
        """The name with a bot label, for places with no badge. House bots' names already say it."""
        return _("[bot] %(name)s") % {"name": self.name} if self.is_program else self.shown_name

    @property
    def shown_face(self) -> str:
        """The face that stands for the player while they have no photo."""
        return self.face or faces.default_for(self.pk)

    @property
    def avatar_url(self) -> str:
        if self.photo_digest:
            return faces.photo_url(self.pk, self.photo_digest)
        return faces.url_of(self.shown_face)

    def avatar_source(self) -> bytes | str:
        """The photo, or else the key of the face, for `accounts.avatars.discs`."""
        own = Player.objects.filter(pk=self.pk).values_list("photo__content", flat=True)
        photo = own.first() if self.photo_digest else None
        return bytes(photo) if photo else self.shown_face


def new_link_salt() -> str:
    return get_random_string(22)


class MemberManager(BaseUserManager["Member"]):
    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.get(player__key=names.name_key(username or ""))

    def organizers(self) -> models.QuerySet["Member"]:
        return self.filter(role=Member.Role.ORGANIZER, is_active=True)


class Member(AbstractBaseUser):
    """The user model. Create one with `accounts.membership`, which adds its player and wallet."""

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
    link_used_at = models.DateTimeField(null=True, editable=False)
    """When an organizer last opened the account, by a sign-in link or by confirming a claim."""
    closed_at = models.DateTimeField(null=True, editable=False)
    name_fingerprint = models.CharField(max_length=64, blank=True, editable=False)
    """For a closed account, `names.fingerprint` of its name, so that imports can leave it out."""
    link_salt = models.CharField(max_length=22, blank=True, default=new_link_salt, editable=False)
    """Part of the signature of the member's links, so that none opens another account with this id.

    It is empty for members from 1.0.0, whose links were signed without it.
    """

    objects: ClassVar[MemberManager] = MemberManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return self.username

    def check_password(self, raw_password: str) -> bool:
        return hashers.check_password(raw_password, self.password, setter=self._rehash)

    def _rehash(self, raw_password: str) -> None:
        """Store a right password with the current hasher, unless the member is signed in somewhere.

        Sessions and sockets remember the hash, and would take a new hash for a new password.
        """
        row = Member.objects.filter(pk=self.pk)
        if not (self.tokens.exclude(used_at=None).exists() or self.sessions()):
            rehashed = hashers.make_password(raw_password)
            # The password may have been changed, or cancelled by a link, while it was checked.
            if row.filter(password=self.password).update(password=rehashed):
                self.password = rehashed
                return
        # Another request may have rehashed it first. A session with the old hash would end at once.
        for stored in row.exclude(password=self.password).values_list("password", flat=True):
            if hashers.check_password(raw_password, stored):
                self.password = stored

    def sessions(self) -> dict[str, dict[str, Any]]:
        """The contents of the member's sessions, by key.

        Django keeps no index by user, so this reads every session.
        """
        decode = SessionStore().decode
        stored = Session.objects.values_list("pk", "session_data").iterator()
        every = ((key, decode(data)) for key, data in stored)
        return {key: data for key, data in every if data.get(SESSION_KEY) == str(self.pk)}

    @property
    def is_organizer(self) -> bool:
        return self.is_active and self.role == self.Role.ORGANIZER

    # The admin calls these three. An organizer may do all that it offers, and each
    # ModelAdmin offers only what is safe.
    @property
    def is_staff(self) -> bool:
        return self.is_organizer

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_organizer

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_organizer


class FormerName(models.Model):
    """A name that a member gave up. It is kept as a fingerprint, so closing need not erase it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="former_names")
    fingerprint = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"former name of member {self.member_id}"
