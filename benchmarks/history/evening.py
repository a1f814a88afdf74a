"""One club evening, played through the real services."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from time_machine import Traveller

from accounts import wallets
from accounts.models import Member
from chat import messages
from coach.models import Review
from games import chance
from games.chat_room import TABLE_ROOM_POLICY
from games.engine import deadlines, moves
from games.engine.live import LiveTable
from games.lifecycle import casual
from games.models import Table
from games.rules.cards import Call
from tests.support import fixed_deals
from tournaments.entries import registration
from tournaments.models import Tournament
from tournaments.rounds import progress
from tournaments.schedule import scheduling

CHAIRS = 4
CHANGES_TRUMP = 0.08

_command_ids = count()


def hold_tournament(cast: Sequence[Member], rounds: int, rotations: int, clock: Traveller) -> None:
    tournament = schedule(cast, timedelta(), round_count=rounds, rotations=rotations)
    while not Tournament.objects.get(pk=tournament.pk).ended_at:
        progress.advance(tournament.pk)
        for table in tables_of(tournament):
            _fix_deals(table)
            play(table, clock)
        clock.shift(60)


def hold_casual_game(people: Sequence[Member], rotations: int, clock: Traveller) -> None:
    table = open_casual(people, rotations=rotations)
    _fix_deals(table)
    for person in people:
        messages.say(TABLE_ROOM_POLICY, table.pk, person.player_id, "1", "Good luck, all")
    play(table, clock)
    _review(table)


def _fix_deals(table: Table) -> None:
    """A proof ties a deck to one hand, so only a fixed deal, which has none, can be copied."""
    fixed_deals.use(table, chance.new_seed())
    Table.objects.filter(pk=table.pk).update(version=F("version") + 1)


def give_chips(people: Sequence[Member], organizer: Member) -> None:
    for person in people:
        wallets.adjust(person.player, 50, "For helping with the chairs", organizer, "evening0")


def schedule(cast: Sequence[Member], starts_in: timedelta, **terms: int) -> Tournament:
    starts_at = timezone.now() + starts_in
    tournament = Tournament(name="Club night", starts_at=starts_at, buy_in=100, **terms)
    scheduling.schedule(tournament)
    for person in cast:
        registration.join(tournament.pk, person.player)
    return tournament


def open_casual(people: Sequence[Member], **policy: object) -> Table:
    table = Table(chairs=CHAIRS, ante=10, buy_in=500, **policy)
    casual.open_casual(table, people[0].player)
    for person in people[1:]:
        casual.sit(table.pk, person.player_id)
    return table


def tables_of(tournament: Tournament) -> list[Table]:
    return list(Table.objects.filter(match__round__tournament=tournament, closed_at=None))


@transaction.atomic
def play(table: Table, clock: Traveller, until_hand: int | None = None) -> None:
    """Until the table closes, or has dealt that hand."""
    while (live := LiveTable.read(table.pk)).table.due_at and live.hand_number != until_hand:
        if live.to_move:
            _play_hand(live)
        else:
            clock.move_to(max(live.table.due_at, timezone.now()))
            deadlines.meet_deadline(table.pk)


def _play_hand(live: LiveTable) -> None:
    state, version, luck = live.state, live.table.version, chance.source()
    assert state is not None
    while state.turn is not None:
        action = luck.choice(state.legal)
        if isinstance(action, Call):
            action = Call.CHANGE if luck.random() < CHANGES_TRUMP else Call.KEEP
        command = moves.MoveRequest(f"{next(_command_ids):012x}", version, action)
        version = moves.make_move(live.table.pk, live.dealt_in[state.turn].player_id, command)
        state = state.after(action)


def _review(table: Table) -> None:
    """The rows alone, since the coach's thinking would take longer than all the rest."""
    hand, now = table.hands.earliest("number"), timezone.now()
    seats = table.seats.in_bulk()
    done = {"asked_at": now, "finished_at": now, "is_counted": True, "total": 0}
    Review.objects.bulk_create(
        Review(hand=hand, player_id=seats[pk].player_id, seat=seat, result=net / hand.ante, **done)
        for seat, (pk, net) in enumerate(hand.nets().items())
    )
