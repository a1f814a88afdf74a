"""Members report messages, and organizers remove them or dismiss the reports."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import AuditEntry, Member
from chat import rooms
from chat.models import Line, Report
from chat.policies import RoomPolicy
from core import rate_limits
from core.errors import Refusal

RATE = (10, 600)
"""A member may send 10 reports in 10 minutes."""


def report(policy: RoomPolicy, subject: int, player_id: int, line_id: int) -> None:
    """Report a line that this player can see. Reporting it again changes nothing."""
    with rooms.locked(policy, subject) as room:
        heard = rooms.heard_by(rooms.transcript(policy, subject), player_id)
        line = next((each for each in heard if each["id"] == line_id), None)
        if line is None or line["player_id"] == player_id:
            raise Refusal("not_found", _("That message cannot be reported."))
        if line["reported"]:
            return
        too_many = _("You have sent many reports. Try again later.")
        rate_limits.enforce(f"report:{player_id}", RATE, message=too_many)
        Report.objects.create(line_id=line_id, reporter_id=player_id)
        rooms.save_and_publish(policy, room)


def readable_by(organizer: Member, policies: Iterable[RoomPolicy]) -> QuerySet[Report]:
    """The reports about lines that this organizer could read in the room itself just now."""
    reports = Report.objects.all()
    for policy in policies:
        own = set(policy.played_by(organizer.player_id))
        unheard = Q(line__by_spectator=True, line__room__subject__in=own) | Q(
            line__room__subject__in=set(policy.hushed()) - own
        )
        reports = reports.exclude(unheard, line__room__kind=policy.kind)
    return reports


def remove(policy: RoomPolicy, line: Line, by: Member, reason: str = "") -> None:
    """Remove a line from its room, which decides every report of it."""
    with rooms.locked(policy, line.room.subject) as room:
        if not room.lines.filter(pk=line.pk, is_removed=False).update(is_removed=True):
            raise Refusal("decided", _("This report has already been decided."))
        line.reports.update(status=Report.Status.REMOVED, organizer=by)
        _audit(AuditEntry.Action.LINE_REMOVED, line, by, reason)
        rooms.save_and_publish(policy, room)


@transaction.atomic
def dismiss(line: Line, by: Member, reason: str = "") -> None:
    """Keep a line, and dismiss all of its open reports."""
    waiting = line.reports.filter(status=Report.Status.OPEN)
    if not waiting.update(status=Report.Status.DISMISSED, organizer=by):
        raise Refusal("decided", _("This report has already been decided."))
    _audit(AuditEntry.Action.REPORT_DISMISSED, line, by, reason)


def _audit(action: AuditEntry.Action, line: Line, by: Member, reason: str) -> None:
    # The text is left out, since an organizer who is playing can read the audit log.
    AuditEntry.objects.create(organizer=by, action=action, player_id=line.author_id, reason=reason)
