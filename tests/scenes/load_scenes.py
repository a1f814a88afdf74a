"""Clubs for `scripts/bench`."""

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from accounts import membership
from accounts.models import Member
from accounts.sign_in import tokens
from banks import ledger
from banks.models import Reason
from games.lifecycle.opening import open_tables
from games.models import Hand, Mover, Table
from tests.scenes import large_scenes
from tests.support import club
from tournaments.models import Tournament

NO_PAUSES = {"trick_pause_ms": 0, "hand_pause_ms": 0}


def signed_in(count):
    """New members, each with the key of a session."""
    first, people = Member.objects.count(), {}
    for number in range(first, first + count):
        member, session = membership.create_member(f"Игрок {number}"), SessionStore()
        session[SESSION_KEY] = str(member.pk)
        session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[HASH_SESSION_KEY] = member.get_session_auth_hash()
        session.create()
        people[member] = session.session_key
    return people


@transaction.atomic
def crowd(count):
    return list(signed_in(count).values())


@transaction.atomic
def tables(count, **policy):
    """Of four, waiting for their players, and with enough chips and rotations never to close."""
    parties = [signed_in(4) for _ in range(count)]
    seatings = [
        (Table(ante=10, rotations=10_000, **NO_PAUSES | policy), [m.player for m in party])
        for party in parties
    ]
    open_tables(seatings, 10**6)
    return [
        {"path": table.get_absolute_url(), "sessions": list(party.values())}
        for (table, _), party in zip(seatings, parties, strict=True)
    ]


@transaction.atomic
def tables_of_programs(count):
    """As `tables`, with a token for each chair in turn."""
    tables(count)
    return [
        {
            "path": table.get_absolute_url(),
            "tokens": [
                tokens.create(s.player.member, "load") for s in table.seats.order_by("chair")
            ],
        }
        for table in Table.objects.all()
    ]


@transaction.atomic
def casual_tables(count):
    staged = []
    for _ in range(count):
        party = signed_in(4)
        gifts = [ledger.Line(ledger.mint(), member.player.wallet_id, 10**6) for member in party]
        ledger.post(f"load:{gifts[0].destination}", Reason.GRANT, gifts)
        table = club.casual_table(list(party), buy_in=1000, rotations=1, deal_series="")
        staged.append({"path": table.get_absolute_url(), "sessions": list(party.values())})
    return staged


@transaction.atomic
def swiss(players, skip, turn_seconds):
    """In the break after `skip` rounds. The next one's tables will wait for `deal_now`."""
    people = signed_in(players)
    clocks = {"turn_seconds": turn_seconds, "time_bank_seconds": 0, "hand_pause_ms": 60_000}
    cup = large_scenes.running_swiss(people, rotations=1, **clocks)
    for _ in range(skip):
        large_scenes.skip_round()
    return {"path": cup.get_absolute_url(), "sessions": list(people.values())}


def call_round():
    large_scenes.call_round(0)


@transaction.atomic
def deal_now():
    Tournament.objects.update(break_seconds=0, hand_pause_ms=0)
    club.alter(Table.objects.filter(closed_at=None), hand_pause_ms=0, due_at=timezone.now())


def moves_by_players():
    hands = Hand.objects.only("log").iterator()
    return sum(move.mover == Mover.PLAYER for hand in hands for move in hand.moves)
