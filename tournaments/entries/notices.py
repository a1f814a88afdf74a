"""The notices that tell a member about their bot label."""

from django.utils.translation import gettext_lazy as _

from accounts import notices

LABELLED = notices.declare(
    "labelled", _("An organizer has labelled your account as a bot: %(reason)s")
)
UNLABELLED = notices.declare(
    "unlabelled", _("An organizer has taken the bot label off your account: %(reason)s")
)
