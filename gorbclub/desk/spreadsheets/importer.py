"""Adds the members that a plan names, in batches, so that no table waits for a long import."""

import hashlib
import logging
from dataclasses import dataclass

from django.db import IntegrityError, OperationalError, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import membership, notices
from accounts.models import AuditEntry, Club, Member, Notice, Player
from banks import ledger
from banks.models import Reason
from core.db.batches import with_pauses
from core.errors import Refusal
from gorbclub.desk.spreadsheets.notices import UNFINISHED
from gorbclub.desk.spreadsheets.planner import Plan
from gorbclub.desk.spreadsheets.roster import Line

logger = logging.getLogger(__name__)

_BATCH = 100
"""The number of members that are added in one transaction."""


@dataclass(frozen=True)
class _Import:
    newcomers: list[Line]
    by: Member | None
    source: str
    reason: str
    token: str
    page: str


def import_members(
    plan: Plan, by: Member | None, source: str, reason: str = "", token: str = ""
) -> None:
    """Add the plan's newcomers to the club. A form that is sent twice has the same `token`.

    Each batch is stored whole, with its chips. If one fails, importing the same spreadsheet again
    adds the rest, since the next plan skips those who are in the club.
    """
    if plan.problems:
        raise Refusal("list_has_problems", _("Nobody was added, because the list has errors."))
    page = reverse(
        "spreadsheets:import"
    )  # do this before taking a lock, since in a command it imports every view
    job, entry = _Import(plan.newcomers, by, source, reason, token, page), None
    for added in with_pauses(range(0, len(job.newcomers), _BATCH)):
        try:
            entry = _add_batch(job, added, entry)
        except IntegrityError:
            if not is_finished(token):
                raise _name_taken(job, added) from None
            return
        except OperationalError as error:
            logger.error("An import stopped, since the database failed: %s", error)
            raise Refusal("import_stopped", _stopped(job, added)) from None


def is_finished(token: str) -> bool:
    imports = AuditEntry.objects.filter(action=AuditEntry.Action.IMPORT)
    return bool(token) and imports.filter(token=token).exists()


@transaction.atomic
def _add_batch(job: _Import, added: int, entry: AuditEntry | None) -> AuditEntry:
    # Imports take turns, or two could deadlock on names that the other has added.
    Club.objects.select_for_update(no_key=True).get_or_create(pk=1)
    batch = job.newcomers[added : added + _BATCH]
    _give_opening_chips(batch, membership.enrol_many([_as_member(each) for each in batch]))
    return _record_progress(job, added + len(batch), entry)


def _record_progress(job: _Import, added: int, entry: AuditEntry | None) -> AuditEntry:
    """Record the progress in the batch's transaction, so that it is true even after a crash."""
    key = hashlib.sha256(job.source.encode()).hexdigest()
    is_last = added == len(job.newcomers)
    if is_last:
        organizers = Member.objects.organizers()
        Notice.objects.filter(kind=UNFINISHED.name, key=key, member__in=organizers).delete()
    elif entry is None:
        notices.send_to_organizers(UNFINISHED, key, job.page, source=job.source)
    entry = entry or AuditEntry(
        organizer=job.by, action=AuditEntry.Action.IMPORT, reason=job.reason
    )
    chips = sum(each.chips or 0 for each in job.newcomers[:added])
    figures = {"count": added, "total": len(job.newcomers), "chips": chips}
    if is_last:
        detail, entry.token = _("Members: %(count)d; chips: %(chips)d") % figures, job.token
    else:
        detail = _("Not finished. Members: %(count)d of %(total)d; chips: %(chips)d") % figures
    entry.detail = f"{detail}; {job.source}"[:200]
    entry.save()
    return entry


def _name_taken(job: _Import, added: int) -> Refusal:
    message = _("Nobody was added: a name in the list has been taken since it was checked.")
    if added:
        why = _("A name in the list has been taken since it was checked.")
        message = f"{why} {_stopped(job, added)}"
    return Refusal("name_taken", message)


def _stopped(job: _Import, added: int) -> str:
    message = _(
        "The import stopped at %(count)d of %(total)d. Add the same list again to finish it:"
        " nobody is added twice."
    )
    return message % {"count": added, "total": len(job.newcomers)}


def _as_member(person: Line) -> tuple[Member, Player.Kind]:
    member = Member(username=person.username, full_name=person.name, email=person.email)
    return member, Player.Kind.PROGRAM if person.is_program else Player.Kind.MEMBER


def _give_opening_chips(newcomers: list[Line], wallets: list[int]) -> None:
    mint = ledger.mint()
    pairs = zip(newcomers, wallets, strict=True)
    lines = [ledger.Line(mint, wallet, newcomer.chips or 0) for newcomer, wallet in pairs]
    ledger.post(f"import:{wallets[0]}:welcome", Reason.WELCOME, lines)
