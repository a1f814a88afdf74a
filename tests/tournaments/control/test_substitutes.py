import pytest
from django.utils import timezone

from games import moves
from tests.support.club import (
    fresh,
    look,
    member,
    open_tables,
    play,
    play_round,
    play_to_the_end,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import (
    audited,
    control,
    faults,
    refused,
    twice,
)
from tournaments import drawing
from tournaments.control import substitutes

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("system", "is_bot"), [("swiss", False), ("duplicate", False), ("knockout", True)]
)
def test_a_substitute_takes_the_stack_and_wins_nothing(begin, clock, desk, system, is_bot):
    cup, spare = begin(format=system, round_count=1, rotations=1), member("Зоя").player
    table = open_tables(cup)[0]
    seat = look(table).people[0]
    path = control(cup, f"table/{table.match.pk}/seat/{seat.pk}/replace/")
    page = twice(desk, path, substitute="" if is_bot else spare.pk, reason="Left").text
    assert "takes the chair at the next deal" in page
    assert refused(moves.come_back, table.pk, seat.player_id) == "replaced"
    entry = cup.entries.get(player=seat.player)
    assert entry.is_away

    while (live := look(table)).to_move:
        if live.to_move == seat:
            assert live.table.due_at == timezone.now()
            wait_for_deadline(table, clock)
        else:
            play(table)
    stack = live.stack_of(seat)
    play_to_the_end(cup, clock)

    new = table.seats.get(is_substitute=True)
    assert (new.chair, new.player.is_house_bot, new.hands) == (seat.chair, is_bot, 1)
    assert fresh(seat).final_stack == stack
    placing = entry.placings.get()
    assert (placing.absent, placing.place, fresh(entry).prize) == (True, 2, 0)
    assert not cup.entries.filter(player=new.player).exists()
    assert (audited(), faults()) == (["substitute"], [])


def test_a_table_may_close_before_the_substitute_sits(begin, clock, organizer):
    cup = begin(format="duplicate", round_count=1)
    play_round(cup, clock)
    table = open_tables(cup)[0]
    seat = look(table).people[0]
    substitutes.replace(table.match, seat.pk, None, "", organizer)
    play_to_the_end(cup, clock)
    assert (table.seats.count(), fresh(seat).was_absent, faults()) == (2, True, [])


def test_nobody_is_at_two_tournament_tables(begin, clock, people, organizer):
    cup, spare = begin(), member("Зоя")
    table, other = open_tables(cup)
    seat, rival = look(table).seated[0], look(other).seated[0]

    def replace(seat, player):
        return substitutes.replace(seat.table.match, seat.pk, player, "", organizer)

    assert refused(replace, seat, rival.player) == "not_free"
    replace(seat, spare.player)
    assert refused(replace, rival, spare.player) == "not_free"
    assert drawing.free_to_play(tournament_of([spare], name="Another")) == {}
