"""What the organizer does for somebody who stands in front of her."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import AuditEntry, Member
from realtime.refusals import Refusal
from tournaments import entries
from tournaments.audit import Deed, record
from tournaments.changes import locked
from tournaments.control import on_behalf
from tournaments.models import Entry, Tournament, WaitingListEntry
from tournaments.models.tournaments import EVENING


def tonight() -> QuerySet[Tournament]:
    """Those about to start, the soonest first, and then those playing."""
    soon = Q(status=Tournament.Status.SCHEDULED, starts_at__lte=timezone.now() + EVENING)
    playing = Q(status=Tournament.Status.RUNNING)
    return Tournament.objects.filter(soon | playing).order_by("-status", "starts_at", "pk")


@transaction.atomic
def add_walk_in(name: str, by: Member) -> Member:
    member = Member.objects.create_user(name)
    AuditEntry.objects.create(organizer=by, deed=AuditEntry.Deed.WALK_IN, player=member.player)
    return member


def admit(tournament_id: int, member: Member, by: Member) -> Entry | WaitingListEntry:
    """Enter a member if need be, and mark them as here. Doing it twice does it once."""
    with locked(tournament_id) as tournament:
        membership.check_active(member)
        if tournament.ended_at:
            raise Refusal("tournament_over", _("This tournament is over."))
        player = member.player
        place: Entry | WaitingListEntry | None = (
            tournament.entries.filter(player=player).first()
            or tournament.waiting_list.filter(player=player).first()
        )
        if place is None:
            place = entries.join(tournament_id, player)
            if tournament.is_scheduled and tournament.check_in_at:
                entries.check_in(tournament_id, player, at_the_door=True)
            record(tournament, by, Deed.ADMITTED, player=player)
        elif tournament.is_running:
            on_behalf.come_back(tournament_id, player, by)
        elif tournament.check_in_at:
            on_behalf.check_in(tournament_id, player, by)
        return place


def is_here(tournament: Tournament, place: Entry | WaitingListEntry) -> bool:
    """Whether nothing is left to do for them at the door."""
    if tournament.is_running and isinstance(place, Entry):
        return not (place.retired_at or place.is_away)
    return place.is_checked_in or tournament.check_in_at is None
