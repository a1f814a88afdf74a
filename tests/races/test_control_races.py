from functools import partial

import pytest

from accounts.models import AuditEntry, Player
from games.lifecycle import casual
from games.models import Seat
from tests.support.club import casual_table, member, members, open_tables, start_now, tournament_of
from tests.support.racing import at_once, cut_in, locking
from tournaments.control_room import seating, substitutes, timing
from tournaments.locking import locked
from tournaments.models import Round
from tournaments.rounds import progress

pytestmark = pytest.mark.usefixtures("committing")


@pytest.fixture
def organizer():
    return member("Ольга", role="organizer")


@pytest.fixture
def cup(organizer):
    cup = tournament_of(members(4), table_size=2)
    start_now(cup.pk, organizer)
    return cup


def test_two_taps_at_once_add_time_once(cup, organizer):
    tap = partial(timing.add_time, cup.pk, 1, organizer, "token")
    at_once(tap, tap)
    assert set(Seat.objects.values_list("time_bank_ms", flat=True)) == {120_000}


def test_two_redraws_at_once_seat_everybody_once(cup, organizer):
    def redraw(round_):
        seating.redraw(round_, "Wrong list", organizer)
        progress.advance(cup.pk)

    at_once(partial(redraw, cup.rounds.get()), partial(redraw, cup.rounds.get()))
    assert sorted(Round.ever_drawn.values_list("status", flat=True)) == ["released", "void"]
    assert Seat.objects.filter(left_at=None).count() == 4
    assert AuditEntry.objects.filter(action="redraw").count() == 1


def test_one_substitute_takes_one_chair(cup, organizer):
    spare = member("Зоя").player
    at_once(
        *(
            partial(substitutes.replace, table.match, table.seats.first().pk, spare, "", organizer)
            for table in open_tables(cup)
        )
    )
    assert Seat.objects.filter(replaced_by=spare).count() == 1


def test_calling_up_a_substitute_does_not_deadlock_with_their_table_and_a_draw(cup, organizer):
    newcomer, spare = member("Ян"), member("Зоя")
    friendly, other = casual_table([spare]), tournament_of([newcomer, spare])
    with locked(other.pk) as other:
        progress.begin(other)
        other.save()
    table = open_tables(cup)[0]
    refused = cut_in(
        partial(
            substitutes.replace, table.match, table.seats.first().pk, spare.player, "", organizer
        ),
        partial(progress.advance, other.pk),
        partial(casual.sit, friendly.pk, newcomer.player_id),
        after=locking(Player),
    )
    assert (refused, other.rounds.count()) == ([], 0)
    assert Seat.objects.filter(replaced_by=spare.player).count() == 1
