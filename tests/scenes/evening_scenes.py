"""Moments of a player's evening. `Server.stage` calls these beside a running server."""

from decimal import Decimal

from django.db import transaction

from accounts.models import Application, Club, Member
from accounts.signup import applications
from games.engine import hands
from games.engine.changes import changing
from games.lifecycle.closing import close_now
from games.models import Table
from tests.scenes import club_scenes, coach_scenes, event_scenes
from tests.support import club
from tournaments.control_room import announcements, substitutes
from tournaments.entries import registration
from tournaments.models import Tournament


def _organizer():
    return Member.objects.filter(username="Olga").first() or club.member("Olga", role="organizer")


def _cup():
    return Tournament.objects.latest("pk")


@transaction.atomic
def entered(names, bots=0, **settings):
    """A tournament with prizes, yet to begin."""
    keys = club_scenes.sessions(names)
    people = [Member.objects.get(username=name) for name in names]
    usual = {"buy_in": 100, "break_seconds": 600, "turn_seconds": 600}
    cup = event_scenes.seeded(people, **usual | settings)
    registration.set_bots(cup.pk, "greedy", bots)
    cup.entries.filter(player__member=None).update(lot=0)
    return {"event": cup.get_absolute_url(), "sessions": keys}


@transaction.atomic
def begin():
    event_scenes.begin(_cup())


@transaction.atomic
def seated(names, bots=0, **settings):
    """Its first round. The tables wait for the members to come."""
    cup = entered(names, bots, **settings)
    begin()
    table = Table.objects.get(match__round__tournament=_cup(), seats__player__name=names[0])
    return cup | {"path": table.get_absolute_url()}


def penalize_and_announce(name, text):
    entry = _cup().entries.get(player__name=name)
    club.rule(_organizer(), _cup(), entry=entry, points=Decimal("-0.5"))
    announcements.announce(_cup().pk, text, _organizer(), "once")


def replace(name):
    [table] = club.open_tables(_cup())
    seat = table.seats.get(player__name=name)
    substitutes.replace(table.match, seat.pk, None, "Gone home", _organizer(), "greedy")


@transaction.atomic
def end_the_round():
    event_scenes.decide_round(_cup())


def _play_until_a_bank_is_carried(table):
    while True:
        club.play_hand(table)
        if club.look(table).bank:
            return club.look(table).bank
        with changing(table.pk) as live:
            hands.deal(live, live.seated)


@transaction.atomic
def unwon_bank():
    table = club.table_of(club.members(5), rotations=None)
    bank = _play_until_a_bank_is_carried(table)
    close_now(table.pk)
    return {"path": table.get_absolute_url(), "bank": bank}


@transaction.atomic
def practice_left_after_a_hand(name):
    keys = club_scenes.sessions([name])
    table = coach_scenes.practice_table(Member.objects.get(username=name).player)
    club.play_hand(table)
    close_now(table.pk)
    return {"path": table.get_absolute_url(), "session": keys[name]}


def shut_the_doors():
    Club.objects.update(members_only=True, joining=Club.Joining.APPROVAL)


def approve():
    applications.approve(Application.objects.get().pk, _organizer())
