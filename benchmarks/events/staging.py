"""Sets an event's scenes from outside the server, by the shortest way that `verify` accepts."""

import gc
from collections.abc import Mapping
from datetime import timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Member
from banks import ledger
from banks.models import Reason
from benchmarks.events.stopwatch import wait_until
from core.db import bulk
from core.db.batches import batches
from games.lifecycle.closing import close_now
from games.models import Seat, Table
from games.signals import table_closed
from tests.scenes import load_scenes, real_card_scenes
from tests.support import club
from tournaments import receivers
from tournaments.control_room import seating
from tournaments.models import Entry, Match, Placing, Scorecard, Season, Tournament
from tournaments.rounds import progress
from tournaments.seasons import services as seasons

BUY_IN = 10
NO_SHOWS = 10
"""For every so many entrants there is one more, who never checks in."""
HOUR = 3600
_rng = Random(0)


class People(NamedTuple):
    organizer: Member
    members: list[Member]
    sessions: dict[Member, str]


@transaction.atomic
def people(entrants: int) -> People:
    table_closed.disconnect(receivers.table_stopped)  # results wait until they are being timed
    sessions = load_scenes.signed_in(2 + entrants + entrants // NO_SHOWS)
    organizer, *members = sessions
    Member.objects.filter(pk=organizer.pk).update(role=Member.Role.ORGANIZER)
    mint = ledger.mint()
    gifts = [ledger.Line(mint, member.player.wallet_id, 10**5) for member in members]
    ledger.post("benchmark", Reason.GRANT, gifts)
    today, week = timezone.localdate(), timedelta(weeks=1)
    seasons.save(Season(name="Spring", first_day=today - week, last_day=today + week), organizer)
    gc.freeze()  # or a collection in this process would pass for a slow move
    return People(organizer, members, sessions)


@transaction.atomic
def scheduled(members: list[Member], size: int, settings: Mapping[str, object]) -> Tournament:
    """With check-in open, and `size` members checked in."""
    clocks = {"arrival_seconds": 120, "turn_seconds": 600, "break_seconds": HOUR}
    money = {"buy_in": BUY_IN, "added_prize": 1000}
    cup: Tournament = club.tournament_of(
        [], rotations=3, start_by_hand=True, check_in_minutes=90, **clocks, **money, **settings
    )
    players = [member.player for member in members[: size + size // NO_SHOWS]]
    Entry.objects.bulk_create(
        Entry(tournament=cup, player=each, paid=BUY_IN, lot=_rng.getrandbits(48), is_checked_in=in_)
        for each, in_ in ((each, at < size) for at, each in enumerate(players))
    )
    lines = [ledger.Line(each.wallet_id, cup.pool_id, BUY_IN) for each in players]
    ledger.post(f"tournament:{cup.pk}:buy_ins", Reason.BUY_IN, lines)
    return cup


def change(cup: Tournament, **columns: object) -> None:
    """As any change does, it outdates whatever has been kept of its pages."""
    Tournament.objects.filter(pk=cup.pk).update(version=F("version") + 1, **columns)
    cup.refresh_from_db()


def in_play(cup: Tournament) -> QuerySet[Match]:
    return Match.objects.filter(round__tournament=cup, finished_at=None).order_by("number")


def open_tables(cup: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(match__round__tournament=cup, closed_at=None)


def end_every_table(cup: Tournament) -> None:
    """With places by lot. The results are yet to be taken in."""
    change(cup, due_at=None)
    if cup.is_in_person:
        _confirm_scorecards(cup)
    for some in batches(list(open_tables(cup)), 20):
        with transaction.atomic():
            change(cup, due_at=None)  # again, in case the server was looking at it
            for table in some:
                close_now(table.pk)
            if not cup.format_rules.shares_deals:  # where it is the deals that are scored
                _place_by_lot(some)


def _place_by_lot(tables: list[Table]) -> None:
    seats = {(seat.table_id, seat.chair): seat for seat in Seat.objects.filter(table__in=tables)}
    for table in tables:
        for place, chair in enumerate(_rng.sample(range(table.chairs), table.chairs), 1):
            seat = seats[table.pk, chair]
            seat.place, seat.set_aside = place, -1000 * place
    bulk.update(list(seats.values()), "place", "set_aside")


def skip_to_the_prizes(cup: Tournament, organizer: Member) -> None:
    """Draw each round and fill in its results, with no tables. It is left paused."""
    while not club.fresh(cup).is_played_out:
        change(cup, paused_at=None, next_round_at=timezone.now())
        progress.advance(cup.pk)
        wait_until(lambda: club.fresh(cup).is_previewing)  # the server may have claimed the draw
        held = seating.held_round(cup)
        assert held is not None
        with transaction.atomic():
            seating.release(held, organizer)
            change(cup, paused_at=timezone.now())
            _confirm_scorecards(cup) if cup.is_in_person else _fill_in_results(cup)
        progress.advance(cup.pk)


def _fill_in_results(cup: Tournament) -> None:
    placings = list(Placing.objects.filter(match__in=in_play(cup)))
    for placing in placings:
        placing.place, placing.chips = placing.chair + 1, _rng.randrange(-50, 50)
        placing.deals = [placing.chips] if cup.format_rules.shares_deals else None
    bulk.update(placings, "place", "chips", "deals")
    in_play(cup).update(finished_at=timezone.now())


def _confirm_scorecards(cup: Tournament) -> None:
    cards = []
    for match in in_play(cup).prefetch_related("placings"):
        first, second, *_ = players = [each.player_id for each in match.placings.all()]
        lines = real_card_scenes.order(*range(1, len(players) + 1)).lines_as_json()
        cards.append(
            Scorecard(match=match, lines=lines, entered_by_id=first, confirmed_by_id=second)
        )
    Scorecard.objects.bulk_create(cards)
