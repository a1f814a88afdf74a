"""Services for people who arrive on a club night: adding a walk-in, and checking a member in."""

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import AuditEntry, Member
from core.errors import Refusal
from tournaments.audit import Action, record
from tournaments.control_room import on_behalf
from tournaments.entries import registration
from tournaments.locking import locked
from tournaments.models import Entry, Tournament, WaitingListEntry
from tournaments.models.tournaments import EVENING
from tournaments.past import newcomers


def tonight() -> list[Tournament]:
    """Tonight's tournaments: the running ones, latest first, then the others by nearest start.

    One that has started no round for an evening is left out. Its own page still links to check-in.
    """
    now = timezone.now()
    is_near = Q(starts_at__range=(now - EVENING, now + EVENING))
    is_in_play = Q(status=Tournament.Status.RUNNING, last_round_at__gte=now - EVENING)
    unfinished = Tournament.objects.filter(ended_at=None, is_backdated=False)
    found = unfinished.annotate(last_round_at=Max("rounds__started_at"))
    return sorted(
        found.filter(is_near | is_in_play),
        key=lambda each: (each.is_scheduled, abs(each.starts_at - now), each.pk),
    )


def next_up() -> Tournament | None:
    """The tournament that the door opens on when there is none tonight."""
    scheduled = Tournament.objects.filter(status=Tournament.Status.SCHEDULED)
    return scheduled.filter(starts_at__gt=timezone.now()).order_by("starts_at", "pk").first()


@transaction.atomic
def add_walk_in(name: str, by: Member) -> Member:
    member = membership.create_member(name)
    AuditEntry.objects.create(organizer=by, action=AuditEntry.Action.WALK_IN, player=member.player)
    return member


def admit(tournament_id: int, member: Member, by: Member) -> Entry | WaitingListEntry:
    """Enter a member if need be, and on the night mark them as here. A repeat changes nothing."""
    newcomers.welcome(member)
    with locked(tournament_id) as tournament:
        membership.check_active(member)
        if tournament.ended_at:
            raise Refusal("tournament_over", _("This tournament is over."))
        player = member.player
        place = before = registration.place_of(tournament, player)
        if place is None or (
            isinstance(place, WaitingListEntry) and registration.has_room(tournament)
        ):
            place = registration.join(tournament_id, player)
        if place != before:
            if tournament.counts_arrivals:
                registration.check_in(tournament_id, player, at_the_door=True)
            record(tournament, by, Action.ADMITTED, player=player)
        elif tournament.is_running:
            on_behalf.come_back(tournament_id, player, by)
        elif tournament.counts_arrivals:
            on_behalf.check_in(tournament_id, player, by)
        return place


def is_here(tournament: Tournament, place: Entry | WaitingListEntry) -> bool:
    """Whether nothing is left to do for this player at check-in."""
    if tournament.is_running and isinstance(place, Entry):
        return not (place.retired_at or place.is_away)
    return place.is_checked_in or not tournament.counts_arrivals
