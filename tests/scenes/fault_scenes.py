"""A tournament for the faults to strike, and all that is stored of it afterwards."""

import time

from django.db import transaction
from django.utils import timezone

from accounts import membership
from accounts.models import Member
from games.models import Hand, Seat, Table
from gorbclub.ops.deadlines import sweep
from tests.scenes import club_scenes
from tests.support import club
from tests.support.server import eventually
from tournaments.control_room import timing
from tournaments.locking import locked
from tournaments.models import Tournament


def tournament(names, **settings):
    """It starts at once, and each table waits for its players."""
    people = [membership.create_member(name) for name in names]  # a password is slow to hash
    keys = club_scenes.sessions(names)
    wallets = {person.username: club.chips(person) for person in people}
    cup = club.tournament_of(people, **{"arrival_seconds": 120, "break_seconds": 0} | settings)
    club.start_now(cup.pk)
    return {"id": cup.pk, "sessions": keys, "wallets": wallets}


def make_this_round_the_last(pk):
    organizer = membership.create_member("Ольга", role="organizer")
    with locked(pk) as cup:
        timing.set_rounds(pk, cup.round_number, organizer)


def run_out_the_turn():
    """Without the grace that the sweep's first run gives."""
    eventually(sweep.is_alive, "the sweep")
    club.alter(Table.objects.all(), due_at=timezone.now())


def hold_table(code, seconds, is_hung):
    """A busy program keeps its transaction alive. A hung one says nothing, and is left to hang."""
    with transaction.atomic():
        table = Table.objects.select_for_update(no_key=True).get(code=code)
        print("Holding", flush=True)
        for _ in range(seconds):
            time.sleep(1)
            if not is_hung:
                table.refresh_from_db()


def stored(pk):
    cup = Tournament.objects.get(pk=pk)
    seats = Seat.objects.filter(table__match__round__tournament=cup).select_related("player")
    names = {seat.pk: seat.player.name for seat in seats}
    hands = Hand.objects.filter(table__match__round__tournament=cup).select_related("table")
    return {
        "status": cup.status,
        "moves": [
            {
                "id": move.command_id,
                "table": hand.table.get_absolute_url(),
                "name": names[move.seat_id],
                "action": move.action,
                "mover": move.mover,
                "version": move.version,
            }
            for hand in hands
            for move in hand.moves
        ],
        "time_banks_ms": [seat.time_bank_ms for seat in seats],
        "prizes": dict(cup.entries.values_list("player__name", "prize")),
        "wallets": {person.username: club.chips(person) for person in Member.objects.all()},
    }
