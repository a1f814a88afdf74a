"""Tournaments whose results are written down and not played for, for a page to show."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.lifecycle.closing import close_now
from games.models import Seat
from games.rules.table import places
from tests.scenes import club_scenes
from tests.support import club
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.models import Entry, Tournament
from tournaments.rounds import progress


def seeded(people, **settings):
    """A tournament in which `people` are the seeds, in order."""
    tournament = club.tournament_of(people, **{"arrival_seconds": 120} | settings)
    for seed, person in enumerate(people):
        Entry.objects.filter(tournament=tournament, player=person.player).update(
            lot=987_654_321 - seed
        )
    return tournament


def begin(tournament):
    club.start_now(tournament.pk)
    return club.fresh(tournament)


@transaction.atomic
def decide(table, nets=None, absent=()):
    """Close a table with these chips won, by name. With none, the higher seeds win more."""
    tournament = table.match.round.tournament
    if nets is None:
        order = table.match.placings.order_by("-entry__lot").values_list("player", flat=True)
        by_player = {player: 10 * (len(order) - 1 - 2 * at) for at, player in enumerate(order)}
    close_now(table.pk)
    seats = list(table.seats.all())
    for seat in seats:
        net = by_player[seat.player_id] if nets is None else nets.get(seat.player.name, 0)
        seat.final_stack = tournament.stack + net
        seat.decisions = seat.decisions_missed = 10 * (seat.player.name in absent)
    for seat, place in zip(seats, places([seat.finish() for seat in seats]), strict=True):
        seat.place = place
    Seat.objects.bulk_update(seats, ["final_stack", "place", "decisions", "decisions_missed"])


def decide_round(tournament, nets=None, absent=()):
    for table in club.open_tables(tournament):
        decide(table, nets, absent)
    progress.advance(tournament.pk)
    return club.fresh(tournament)


def end_the_break(tournament):
    Tournament.objects.filter(pk=tournament.pk).exclude(next_round_at=None).update(
        next_round_at=timezone.now()
    )
    progress.advance(tournament.pk)
    return club.fresh(tournament)


def _named(names):
    return [Member.objects.get(username=name) for name in names]


def knockout(names, bots):
    """In the break after its first round."""
    keys = club_scenes.sessions(names)
    cup = seeded(_named(names), format="knockout", table_size=2, break_seconds=600)
    registration.set_bots(cup.pk, "greedy", bots)
    Entry.objects.filter(player__member=None).update(lot=0)
    with transaction.atomic():  # or the running server would play the bots' tables
        decide_round(begin(cup))
    return {"path": cup.get_absolute_url(), "sessions": keys}


def next_round():
    end_the_break(Tournament.objects.get(status="running"))


def check_in_soon(names, seconds):
    starts_at = timezone.now() + timedelta(minutes=30, seconds=seconds)
    cup = seeded(_named(names), name="Sunday Cup", starts_at=starts_at, check_in_minutes=30)
    cup.entries.update(is_checked_in=False)


def swiss(names):
    keys = club_scenes.sessions(names)
    [table] = club.open_tables(begin(seeded(_named(names), break_seconds=600)))
    return {"path": table.get_absolute_url(), "sessions": keys}


def miss_the_round(name):
    """The server is left to notice that the table has closed."""
    [table] = club.open_tables(Tournament.objects.get(status="running"))
    decide(table, absent=[name])


def cancel(name):
    organizer = club.member("Olga", role="organizer")
    organizer_actions.cancel(Tournament.objects.get(name=name).pk, "No room", organizer)
