"""The notice that an organizer's change to a member's account sends."""

from django.utils.translation import gettext_lazy as _

from accounts import notices

RENAMED = notices.declare(
    "renamed", _("An organizer has changed your name to “%(name)s”. Sign in with it from now on.")
)
