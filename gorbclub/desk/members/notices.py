"""The notices that an organizer's changes to a member's account send."""

from django.utils.translation import gettext_lazy as _

from accounts import notices

RENAMED = notices.declare(
    "renamed", _("An organizer has changed your name to “%(name)s”. Sign in with it from now on.")
)
PHOTO_REMOVED = notices.declare(
    "photo_removed", _("An organizer has removed your photo. Reason: %(reason)s")
)
