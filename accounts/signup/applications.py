"""Joining by approval."""

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import membership, names, notices
from accounts.emails import confirmation
from accounts.models import Application, AuditEntry, Member, Notice, Topic
from core.errors import Refusal

MAX_WAITING = 200
"""Anybody can apply, and every application is news to every organizer."""

APPLIED = notices.declare("applied", _("%(name)s asks to join the club."), Topic.DESK)
APPROVED = notices.declare("approved", _("You are now a member. Welcome!"))


@transaction.atomic
def apply(applicant: Member) -> Application:
    """`applicant` is unsaved, and stays so."""
    if Application.objects.count() >= MAX_WAITING:
        raise Refusal("too_many", _("Too many applications are waiting. Try again later."))
    try:
        application = Application.objects.create(
            name=names.tidy(applicant.username), email=applicant.email, password=applicant.password
        )
    except IntegrityError:
        raise Refusal("name_taken", membership.NAME_TAKEN) from None
    url = reverse("admin:accounts_application_changelist")
    notices.send_to_organizers(APPLIED, str(application.pk), url, name=application.name)
    return application


@transaction.atomic
def approve(application_id: int, by: Member) -> Member:
    application = _take(application_id)
    member = membership.enrol(
        Member(username=application.name, email=application.email, password=application.password)
    )
    AuditEntry.objects.create(organizer=by, action=AuditEntry.Action.APPROVED, player=member.player)
    notices.send(APPROVED, [member.player_id], "", reverse("lobby"))
    confirmation.welcome(member, is_approved=True)
    return member


@transaction.atomic
def decline(application_id: int, by: Member) -> Application:
    """The name is free again."""
    application = _take(application_id)
    AuditEntry.objects.create(
        organizer=by, action=AuditEntry.Action.DECLINED, detail=application.name
    )
    return application


def _take(application_id: int) -> Application:
    locked = Application.objects.select_for_update(no_key=True)
    application = locked.filter(pk=application_id).first()
    if application is None:
        raise Refusal("decided", _("This application has already been decided."))
    application.delete()
    Notice.objects.filter(kind=APPLIED.name, key=str(application_id)).delete()
    return application
