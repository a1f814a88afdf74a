"""Tells organizers how the nightly job has gone, at the desk and in notices."""

from datetime import datetime, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import Notice, Topic
from accounts.notices import Facts, Kind
from gorbclub.models import NightlyRun

MAX_UNFINISHED_STARTS = 2
LATE = timedelta(hours=1)
STALE_COPY = timedelta(days=14)
WHAT_TO_DO = "See “When the books do not add up” in docs/hosts/backups.md."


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


def troubles(night: NightlyRun) -> list[str]:
    return [
        notices.text_of(Notice(kind=kind.name, facts=_facts(night)))
        for kind in _current_troubles(night)
    ]


def notify_organizers(night: NightlyRun, *kinds: Kind) -> None:
    """Send a notice for each of `kinds` that applies, at most once a day."""
    today, desk = timezone.now().date().isoformat(), reverse("admin:index")
    for kind in _current_troubles(night):
        if kind in kinds:
            notices.send_to_organizers(kind, today, desk, **_facts(night))


def summary(night: NightlyRun) -> str:
    lines = []
    if night.verified_at and not night.problems:
        lines.append(
            _("Chips and results last checked: %s. All agree.") % _format_time(night.verified_at)
        )
    if not settings.BACKUP_DAYS:
        lines.append(_("Nightly backups are switched off."))
    elif night.backed_up_at:
        lines.append(_("Latest backup: %s.") % _format_time(night.backed_up_at))
    return " ".join(lines)


def one_disk_warning(night: NightlyRun) -> str:
    """Return a warning if the loss of the club's disk would lose its recent backups too."""
    latest, elsewhere = night.backed_up_at, night.backed_up_elsewhere_at
    if latest is None or (elsewhere and latest - elsewhere < STALE_COPY):
        return ""
    if elsewhere:
        risk = _("Every backup since %s is on the same disk as the club.") % _format_time(elsewhere)
    else:
        risk = _("Every backup is on the same disk as the club.")
    remedy = _(
        "If that disk fails, they are lost too. Ask whoever runs the server to back up to another"
        " one, such as a USB stick."
    )
    return f"{risk} {remedy}"


def _current_troubles(night: NightlyRun) -> list[Kind]:
    # Starts are counted instead of days, or a club that meets weekly would be warned every week.
    is_overdue = night.attempts > MAX_UNFINISHED_STARTS or night.due_at < timezone.now() - LATE
    applies = {
        BOOKS_DISAGREE: night.problems,
        BACKUP_FAILED: night.backup_fault,
        OVERDUE: is_overdue,
    }
    return [kind for kind, is_true in applies.items() if is_true]


def _facts(night: NightlyRun) -> Facts:
    moments = {"at": night.verified_at, "sound_at": night.sound_backup_at}
    texts = {name: moment and moment.isoformat() for name, moment in moments.items()}
    return {"fault": night.backup_fault, **texts}


def _format_fact(fact: str) -> str:
    return _format_time(datetime.fromisoformat(fact))


def _format_time(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j E, H:i")
