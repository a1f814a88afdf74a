"""What a player has done at the club's tables. Practice games do not count."""

from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, Q, QuerySet, Sum

from accounts.models import Player
from games.models import Hand, Seat, Table
from gorbclub.profile_chips import staked_by
from tournaments.models import Entry, Tournament
from tournaments.overview import entrants

RECENT_HANDS = 8
_HANDS_SEARCHED = 200
"""A seat can sit hands out, and only Python can portably look inside `Hand.seat_ids`."""


@dataclass(frozen=True)
class Statistics:
    hands: int
    hands_won: int
    gorbs: int
    changes: int
    changes_won: int
    tricks: int
    casual_net: int
    """Over the casual tables that the player has left."""
    tournaments: int
    tournaments_won: int


def statistics_of(player: Player) -> Statistics:
    counted = ("hands", "hands_won", "gorbs", "changes", "changes_won", "tricks")
    # A total that rose in mid-round would tell other tables of a deal that they have yet to play.
    seats = _seats(player).exclude(table__keeps_in_step=True, left_at=None)
    at_tables = seats.aggregate(**{name: Sum(name, default=0) for name in counted})
    in_tournaments = _finished_entries(player).aggregate(
        tournaments=Count("pk"), tournaments_won=Count("pk", filter=Q(place=1))
    )
    return Statistics(**at_tables, **in_tournaments, casual_net=_casual_net(player))


def results_of(player: Player) -> QuerySet[Entry]:
    """Finished tournaments, the latest first, each with its number of `entrants`.

    Each also has the `bots` among those, and the `field` and `field_place` that a season counts.
    """
    entries = _finished_entries(player).select_related("tournament", "rating_change")
    is_bot = Q(player__kind=Player.Kind.BOT) | Q(is_program=True)
    in_field = Q(player__kind__in=Player.MEMBER_KINDS, is_program=False, took_part=True)
    tournament = OuterRef("tournament")
    counted = entries.annotate(
        entrants=entrants(tournament),
        bots=entrants(tournament, is_bot),
        field=entrants(tournament, in_field),
        field_place=entrants(tournament, in_field, Q(place__lte=OuterRef("place"))),
    )
    return counted.order_by("-tournament__ended_at", "-pk")


def recent_hands(player: Player, viewer_id: int | None) -> list[Hand]:
    """A link gives away its table's code, so only the player sees those of unlisted tables."""
    seats = _seats(player).filter(hands__gt=0)
    if viewer_id != player.pk:
        seats = seats.filter(table__is_listed=True)
    latest = {seat.pk: seat for seat in seats.order_by("-pk")[:RECENT_HANDS]}
    while_seated = Q(pk__in=[])
    for seat in latest.values():
        until = Q(dealt_at__lte=seat.left_at) if seat.left_at else Q()
        while_seated |= Q(table=seat.table_id, dealt_at__gte=seat.taken_at) & until
    hands = (
        Hand.objects.shown()
        .filter(while_seated)
        .select_related("table__match__round__tournament")
        .defer("log")
        .order_by("-finished_at", "-pk")[:_HANDS_SEARCHED]
    )
    return [hand for hand in hands if latest.keys() & hand.seat_ids][:RECENT_HANDS]


def _casual_net(player: Player) -> int:
    left = staked_by(player).exclude(left_at=None)
    return int(left.aggregate(net=Sum(F("final_stack") - F("bought"), default=0))["net"])


def _seats(player: Player) -> QuerySet[Seat]:
    return player.seats.exclude(table__kind=Table.Kind.PRACTICE).filter(table__is_void=False)


def _finished_entries(player: Player) -> QuerySet[Entry]:
    return player.entries.filter(tournament__status=Tournament.Status.FINISHED)
