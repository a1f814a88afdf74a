"""Decides what a list would change, and then changes exactly that."""

from dataclasses import dataclass, field

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import membership, names
from accounts.models import Application, AuditEntry, Club, Member, Player
from banks import ledger
from banks.models import Reason
from gorbclub.lists.roster import Person, Problem, Roster
from realtime.refusals import Refusal

_BATCH = 500
"""Rows to a query, and wallets to a posting."""


@dataclass(frozen=True)
class Newcomer:
    person: Person
    chips: int


@dataclass(frozen=True)
class Skipped:
    person: Person
    known_as: str
    differs: bool
    """The row has another name or email than the club does, so may be somebody else."""


@dataclass
class Plan:
    newcomers: list[Newcomer] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def chips(self) -> int:
        return sum(each.chips for each in self.newcomers)


def preview(roster: Roster) -> Plan:
    plan = Plan(problems=list(roster.problems), notes=list(roster.notes))
    welcome = Club.get().welcome_chips
    applicants = set(Application.objects.values_list("key", flat=True))
    gone = set(
        Member.objects.exclude(name_fingerprint="").values_list("name_fingerprint", flat=True)
    )
    for start in range(0, len(roster.people), _BATCH):
        people = roster.people[start : start + _BATCH]
        players = Player.objects.filter(key__in=[person.key for person in people])
        taken = set(players.values_list("key", flat=True))
        members = Member.objects.filter(player__in=players, closed_at=None)
        details = members.values_list("player__key", "username", "full_name", "email")
        known = {key: rest for key, *rest in details}
        for person in people:
            where = person.row, roster.username_column, person.username
            if person.key in known:
                username, name, email = known[person.key]
                differs = person.name not in ("", name) or person.email not in ("", email.lower())
                plan.skipped.append(Skipped(person, username, differs))
            elif person.key in taken:  # by a bot, a guest or a closed account
                plan.problems.append(Problem(*where, str(membership.NAME_TAKEN)))
            elif person.key in applicants:
                message = _("Somebody has applied under this name. Approve or decline that first.")
                plan.problems.append(Problem(*where, message))
            elif gone and names.fingerprint(person.key) in gone:
                plan.notes.append(_left_out(person))
            else:
                chips = welcome if person.chips is None else person.chips
                plan.newcomers.append(Newcomer(person, chips))
    plan.problems.sort(key=lambda problem: problem.row)
    plan.notes += _shared_emails(plan.newcomers)
    return plan


def _left_out(person: Person) -> str:
    note = _(
        "Row %(row)d is left out: an account named %(name)s has been closed."
        " If they are back, or this is somebody else, add them at the door."
    )
    return note % {"row": person.row, "name": person.username}


def _shared_emails(newcomers: list[Newcomer]) -> list[str]:
    """Families share an address, but so does one person under two names."""
    known = Member.objects.exclude(email="").values_list("email", "username")
    holders = {email.lower(): username for email, username in known}
    note = _("Row %(row)d has the same email as %(name)s. Check that they are two people.")
    return [
        note % {"row": person.row, "name": holders[person.email]}
        for person in (each.person for each in newcomers)
        if person.email and holders.setdefault(person.email, person.username) != person.username
    ]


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
                membership.enrol_many([_as_member(each.person) for each in batch])
                for batch in batches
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


def _as_member(person: Person) -> tuple[Member, Player.Kind]:
    member = Member(username=person.username, full_name=person.name, email=person.email)
    return member, Player.Kind.PROGRAM if person.is_program else Player.Kind.MEMBER


def _give_opening_chips(newcomers: list[Newcomer], wallets: list[int]) -> None:
    mint = ledger.mint()
    pairs = zip(newcomers, wallets, strict=True)
    lines = [ledger.Line(mint, wallet, newcomer.chips) for newcomer, wallet in pairs]
    ledger.post(f"import:{wallets[0]}:welcome", Reason.WELCOME, lines)
