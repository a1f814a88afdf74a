"""Adds the members that a plan names."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import membership
from accounts.models import AuditEntry, Club, Member, Player
from banks import ledger
from banks.models import Reason
from gorbclub.lists.planning import Plan
from gorbclub.lists.roster import Line
from realtime.refusals import Refusal

_BATCH = 500
"""Rows to a query, and wallets to a posting."""


def carry_out(
    plan: Plan, by: Member | None, source: str, reason: str = "", token: str = ""
) -> None:
    """Add all the newcomers or none. A form sent twice has one `token`."""
    if plan.problems:
        raise Refusal("list_has_problems", _("Nobody was added, because the list has errors."))
    if not (count := len(plan.newcomers)):
        return
    detail = _("Members: %(count)d; chips: %(chips)d") % {"count": count, "chips": plan.chips}
    try:
        with transaction.atomic():
            # One list at a time, or two could each wait for a name that the other has added.
            Club.objects.select_for_update(no_key=True).get_or_create(pk=1)
            # Every player before any chips, which is the order that locks are taken in.
            batches = [plan.newcomers[at : at + _BATCH] for at in range(0, count, _BATCH)]
            wallets = [
                membership.enrol_many([_as_member(each) for each in batch]) for batch in batches
            ]
            for batch, opened in zip(batches, wallets, strict=True):
                _give_opening_chips(batch, opened)
            AuditEntry.objects.create(
                organizer=by,
                deed=AuditEntry.Deed.IMPORT,
                detail=f"{detail}; {source}"[:200],
                reason=reason,
                token=token,
            )
    except IntegrityError:
        if token and AuditEntry.objects.filter(deed=AuditEntry.Deed.IMPORT, token=token).exists():
            return
        message = _("Nobody was added: a name in the list has been taken since it was checked.")
        raise Refusal("name_taken", message) from None


def _as_member(person: Line) -> tuple[Member, Player.Kind]:
    member = Member(username=person.username, full_name=person.name, email=person.email)
    return member, Player.Kind.PROGRAM if person.is_program else Player.Kind.MEMBER


def _give_opening_chips(newcomers: list[Line], wallets: list[int]) -> None:
    mint = ledger.mint()
    pairs = zip(newcomers, wallets, strict=True)
    lines = [ledger.Line(mint, wallet, newcomer.chips or 0) for newcomer, wallet in pairs]
    ledger.post(f"import:{wallets[0]}:welcome", Reason.WELCOME, lines)
