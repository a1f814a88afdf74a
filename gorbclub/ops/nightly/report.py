"""Tells organizers how the nightly job has gone, at the desk and in notices."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import Notice
from accounts.notices import Facts, Kind
from gorbclub.models import NightlyRun
from gorbclub.ops.nightly.notices import BACKUP_FAILED, BOOKS_DISAGREE, OVERDUE, format_time

MAX_UNFINISHED_STARTS = 2
LATE = timedelta(hours=1)
STALE_COPY = timedelta(days=14)
WHAT_TO_DO = "See “When the books do not add up” in docs/hosts/backups.md."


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
            _("Chips and results last checked: %s. All agree.") % format_time(night.verified_at)
        )
    if not settings.BACKUP_DAYS:
        lines.append(_("Nightly backups are switched off."))
    elif night.backed_up_at:
        lines.append(_("Latest backup: %s.") % format_time(night.backed_up_at))
    return " ".join(lines)


def one_disk_warning(night: NightlyRun) -> str:
    """Return a warning if the loss of the club's disk would lose its recent backups too."""
    latest, elsewhere = night.backed_up_at, night.backed_up_elsewhere_at
    if latest is None or (elsewhere and latest - elsewhere < STALE_COPY):
        return ""
    if elsewhere:
        risk = _("Every backup since %s is on the same disk as the club.") % format_time(elsewhere)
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
