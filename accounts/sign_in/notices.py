"""The notices about an account's security."""

from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Topic

TAKEN_BACK = notices.declare(
    "taken_back",
    _("%(name)s took their account back after a sign-in link from %(organizer)s opened it."),
    Topic.DESK,
)
SECOND_FACTOR_REMOVED = notices.declare(
    "second_factor_removed",
    _(
        "Whoever runs the server has turned off your two-step sign-in. Your devices were signed"
        " out, and any API tokens revoked. You can turn it on again."
    ),
)
