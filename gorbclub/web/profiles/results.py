"""What a player has done at the club's tables. Practice games do not count."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, IntegerField, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Player
from games.models import Hand
from gorbclub.web.profiles import careers
from tournaments.models import Entry, Tournament
from tournaments.models.entries import EARNED_ITS_PLACE, IS_A_PERSON
from tournaments.pages.overview import entry_count

RECENT_HANDS = 8
_HANDS_SEARCHED = 200
"""A seat can sit hands out, and no portable query can search `Hand.seat_ids`, so Python does."""


@dataclass(frozen=True)
class Statistics:
    hands: int
    hands_won: int
    gorbs: int
    changes: int
    changes_won: int
    tricks: int
    casual_net: int
    """Chips won or lost at the casual tables that the player has left."""
    tournaments: int
    tournaments_won: int
    second_places: int
    third_places: int


def statistics_of(player: Player) -> Statistics:
    return Statistics(**careers.totals_of(player), **tournament_totals(player))


def tournament_totals(player: Player) -> dict[str, int]:
    return _finished_entries(player).aggregate(
        tournaments=Count("pk"),
        tournaments_won=Count("pk", filter=EARNED_ITS_PLACE & Q(place=1)),
        second_places=Count("pk", filter=EARNED_ITS_PLACE & Q(place=2)),
        third_places=Count("pk", filter=EARNED_ITS_PLACE & Q(place=3)),
    )


def member_since(player: Player) -> datetime | None:
    """When they joined, or their first result if that is earlier, as an imported one can be."""
    if not hasattr(player, "member"):
        return None
    joined_at = player.member.joined_at
    first = _finished_entries(player).aggregate(at=Min("tournament__ended_at"))["at"]
    return min(joined_at, first or joined_at)


def finished_entry_ids(player: Player) -> QuerySet[Entry, int]:
    """The ids of their entries in finished tournaments, the latest first."""
    entries = _finished_entries(player).order_by("-tournament__ended_at", "-pk")
    return entries.values_list("pk", flat=True)


def with_entrant_counts(ids: Iterable[int]) -> list[Entry]:
    """Load these entries, each annotated with its tournament's number of `entrants`.

    Each also has the number of `bots`, and the `field` and `field_place` that a season counts.
    `sharing` is the number of entries with its place.
    """
    left_out = ~(IS_A_PERSON & Q(took_part=True))
    tournament = OuterRef("tournament")
    entries = Entry.objects.filter(pk__in=list(ids)).annotate(
        entrants=Coalesce(
            "tournament__field_size", entry_count(tournament), output_field=IntegerField()
        ),
        bots=entry_count(tournament, ~IS_A_PERSON),
        field=F("entrants") - entry_count(tournament, left_out),
        field_place=F("place") - entry_count(tournament, left_out, Q(place__lt=OuterRef("place"))),
        sharing=entry_count(tournament, Q(place=OuterRef("place"))),
    )
    with_related = entries.select_related("tournament", "rating_change", "player")
    return list(with_related.order_by("-tournament__ended_at", "-pk"))


def recent_hands(player: Player, viewer_id: int | None) -> list[Hand]:
    """A hand's link reveals its table's code, so only the player sees unlisted tables' hands."""
    seats = careers.counted_seats(player.seats.filter(hands__gt=0))
    if viewer_id != player.pk:
        seats = seats.filter(table__is_listed=True)
    latest = {seat.pk: seat for seat in seats.order_by("-pk")[:RECENT_HANDS]}
    while_seated = Q(pk__in=[])
    for seat in latest.values():
        until = Q(dealt_at__lte=seat.left_at) if seat.left_at else Q()
        while_seated |= Q(table=seat.table_id, dealt_at__gte=seat.taken_at) & until
    hands = Hand.objects.shown().filter(while_seated).order_by("-finished_at", "-pk")
    searched = hands.values_list("pk", "seat_ids")[:_HANDS_SEARCHED]
    theirs = [pk for pk, seat_ids in searched if latest.keys() & seat_ids][:RECENT_HANDS]
    with_related = Hand.objects.filter(pk__in=theirs).select_related(
        "table__match__round__tournament"
    )
    return list(with_related.defer("log").order_by("-finished_at", "-pk"))


def _finished_entries(player: Player) -> QuerySet[Entry]:
    return player.entries.filter(tournament__status=Tournament.Status.FINISHED)
