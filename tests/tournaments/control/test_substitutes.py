import pytest
from django.utils import timezone

from games import moves
from games.closing import call_off
from tests.support.club import (
    fresh,
    look,
    member,
    open_tables,
    play,
    play_round,
    play_to_the_end,
    start,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import (
    audited,
    control,
    faults,
    refused,
    skip_round,
    twice,
)
from tournaments import entries
from tournaments.control import seating, substitutes
from tournaments.display import entry_panel
from tournaments.display.scene import Scene
from tournaments.models import Rating
from tournaments.rounds import drawing, progress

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


def test_a_replaced_player_who_says_that_they_are_back_is_seated_again(begin, clock, organizer):
    cup = begin()
    table = open_tables(cup)[0]
    seat = look(table).people[0]

    def part():
        return entry_panel.part(Scene(fresh(cup), seat.player_id))

    substitutes.replace(table.match, seat.pk, None, "", organizer)
    assert part() == entry_panel.Part("away")
    entries.come_back(cup.pk, seat.player)
    assert part() == entry_panel.Part("waiting")
    skip_round(cup)
    assert table.match.placings.get(player=seat.player).absent
    assert seat.player_id in drawing.free_to_play(cup).values()


def test_an_entrant_who_stood_in_and_was_replaced_keeps_their_own_place(begin, clock, organizer):
    cup = begin()
    table, finished = open_tables(cup)
    helper = look(finished).people[0].player
    call_off(finished.pk)
    progress.advance(cup.pk)
    substitutes.replace(table.match, look(table).people[0].pk, helper, "", organizer)
    while not (seat := table.seats.filter(player=helper).first()):
        wait_for_deadline(table, clock)
    substitutes.replace(table.match, seat.pk, None, "", organizer)
    assert not cup.entries.get(player=helper).is_away


def test_a_table_is_the_organizers_own_if_she_stood_in_at_it(begin, organizer):
    table, other = open_tables(begin())
    substitutes.replace(table.match, look(table).people[0].pk, organizer.player, "", organizer)
    assert [each.match.is_own_table_of(organizer) for each in (table, other)] == [True, False]


def test_a_table_stays_the_organizers_own_when_its_round_is_drawn_again(clock, organizer):
    cup = start(tournament_of([organizer, member("Ян")], is_in_person=True), clock)
    match = cup.rounds.get().matches.get()
    seating.redraw(match.round, "A card was missing", organizer)
    assert match.is_own_table_of(organizer)


def test_a_round_drawn_again_forgets_a_replacement(begin, organizer):
    cup = begin()
    table = open_tables(cup)[0]
    substitutes.replace(table.match, look(table).people[0].pk, None, "", organizer)
    seating.redraw(cup.rounds.get(), "The Wi-Fi failed", organizer)
    assert not cup.away()


def test_neither_a_substitute_nor_the_player_who_left_is_rated(begin, clock, people, organizer):
    cup = begin(table_size=4, round_count=1)
    [table] = open_tables(cup)
    seat, spare = look(table).people[0], member("Зоя").player
    substitutes.replace(table.match, seat.pk, spare, "", organizer)
    play_to_the_end(cup, clock)
    assert table.seats.get(player=spare).hands
    stayed = {each.player for each in people} - {seat.player}
    assert {each.player for each in Rating.objects.all()} == stayed
