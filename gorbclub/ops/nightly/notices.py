"""The notices that tell organizers of trouble with the nightly job."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import Topic
from accounts.notices import Facts
from gorbclub.models import NightlyRun


def _books_disagree(facts: Facts) -> str:
    found = _(
        "The check on %s found that the club's chips or results do not add up."
        " Ask whoever runs the server to run “gorbclub verify”."
    ) % _format_fact(facts["at"])
    if facts["sound_at"]:
        backup = _("The latest backup in which they did: %s.") % _format_fact(facts["sound_at"])
    else:
        backup = _("The club has taken no nightly backup in which they did.")
    return " ".join([found, backup, _("This warning goes once a nightly check passes.")])


def _backup_failed(facts: Facts) -> str:
    if facts["fault"] == NightlyRun.Fault.NO_ROOM:
        cause = _("The nightly backup failed: the disk is full. Free some space on the server.")
    elif facts["fault"] == NightlyRun.Fault.NO_ACCESS:
        cause = _(
            "The nightly backup failed: its folder cannot be written to."
            " Check that the disk is connected."
        )
    else:
        cause = _("The nightly backup failed. The server's log says why.")
    tried = _("Last tried: %s.") % _format_fact(facts["at"])
    return " ".join([cause, tried, _("The club tries again every hour.")])


def _overdue(facts: Facts) -> str:
    return _(
        "The nightly check and backup are overdue. Leave the club switched on for an hour,"
        " or ask whoever runs the server to run “gorbclub nightly”."
    )


BOOKS_DISAGREE = notices.declare("books_disagree", _books_disagree, Topic.DESK)
BACKUP_FAILED = notices.declare("backup_failed", _backup_failed, Topic.DESK)
OVERDUE = notices.declare("night_overdue", _overdue, Topic.DESK)


def _format_fact(fact: str) -> str:
    return format_time(datetime.fromisoformat(fact))


def format_time(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j E, H:i")
