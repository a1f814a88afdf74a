from functools import partial
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.alphabet import AlphabeticalKey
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
    """Those who have a sign-in."""
    BOT_KINDS = (Kind.BOT, Kind.PROGRAM)
    """Those who are not people."""

    name = models.CharField(_("name"), max_length=names.MAX_LENGTH)
    key = models.CharField(max_length=names.MAX_LENGTH * 3, unique=True, editable=False)
    sort_key = AlphabeticalKey(db_index=True)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.MEMBER)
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


def new_link_salt() -> str:
    return get_random_string(22)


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
    link_used_at = models.DateTimeField(null=True, editable=False)
    """When an organizer's sign-in link last opened the account."""
    closed_at = models.DateTimeField(null=True, editable=False)
    name_fingerprint = models.CharField(max_length=64, blank=True, editable=False)
    """For a closed account, `names.fingerprint` of its name, so that no old list brings it back."""
    link_salt = models.CharField(max_length=22, blank=True, default=new_link_salt, editable=False)
    """Signed into their links, so that none opens as anybody else who comes to have their id.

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
        from accounts.sign_in.passwords import rehash  # which imports these models

        return hashers.check_password(raw_password, self.password, partial(rehash, self))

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
