import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import notices
from banks.ledger import Line
from banks.models import Reason
from games.engine import chips, moves
from games.engine.changes import changing
from games.lifecycle.closing import close_now
from games.models import Table
from tests.scenes import event_scenes
from tests.support.club import (
    fresh,
    look,
    member,
    open_tables,
    play,
    play_hand,
    play_round,
    play_to_the_end,
    public_view,
    start,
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
from tests.support.desk import save
from tests.support.html import parse
from tournaments.control_room import seating, substitutes, timing
from tournaments.entries import registration
from tournaments.models import Rating
from tournaments.pages import entry_panel
from tournaments.pages.public_state import PublicState
from tournaments.rounds import draws, progress

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("format_rules", "is_bot"), [("swiss", False), ("duplicate", False), ("knockout", True)]
)
def test_a_substitute_takes_the_stack_and_wins_nothing(begin, clock, desk, format_rules, is_bot):
    cup, spare = begin(format=format_rules, round_count=1, rotations=1), member("Зоя").player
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


def told(player):
    return [notices.text_of(each) for each in player.member.notices.order_by("pk")]


def play_to_the_last_hand(cup, table, clock):
    while (live := look(table)).hand_number < live.hands_planned:
        if live.to_move:
            play(table)
        elif live.table.is_held:
            play_round(cup, clock)
        else:
            wait_for_deadline(table, clock)


@pytest.mark.parametrize("is_hand_over", [False, True])
@pytest.mark.parametrize(
    "settings", [{}, {"format": "duplicate"}, {"format": "knockout"}, {"time_cap_minutes": 1}]
)
def test_the_last_hand_is_too_late_for_a_substitute(begin, clock, desk, settings, is_hand_over):
    cup = begin(round_count=1, **settings)
    table = open_tables(cup)[0]
    seat = look(table).people[0]
    path = control(cup, f"table/{table.match.pk}/seat/{seat.pk}/replace/")
    assert path in desk.get(control(cup)).text
    play_to_the_last_hand(cup, table, clock)
    if is_hand_over:
        play_hand(table)
    assert path not in desk.get(control(cup)).text
    assert "too late for a substitute" in save(desk, path, reason="Left").text
    play_to_the_end(cup, clock)
    assert not table.match.placings.get(player=seat.player).absent
    assert (audited(), faults()) == ([], [])


def test_nobody_loses_a_round_to_a_substitute_for_an_extra_hand(begin, clock, organizer):
    table = open_tables(begin())[0]
    play_to_the_last_hand(None, table, clock)
    play_hand(table)
    seat = look(table).people[0]
    with changing(table.pk) as live:
        chips.post(live, "carried", Reason.ANTE, [Line(seat.stack_id, table.bank_id, 10)])
    assert public_view(look(table))["next"] == "extra"
    assert refused(substitutes.replace, table.match, seat.pk, None, "", organizer) == "too_late"


@pytest.mark.parametrize("format_rules", ["swiss", "duplicate"])
def test_a_player_keeps_their_result_if_the_table_closes_before_the_substitute_sits(
    begin, clock, organizer, format_rules
):
    cup, spare = begin(format=format_rules, round_count=1, rotations=2), member("Зоя").player
    table = open_tables(cup)[0]
    while look(table).hand_number < 2:
        play_hand(table)
        play_round(cup, clock) if format_rules == "duplicate" else wait_for_deadline(table, clock)
    play_hand(table)
    seat = look(table).people[0]
    substitutes.replace(table.match, seat.pk, spare, "Left", organizer)
    timing.call_last_rotation(cup.pk, organizer)
    play_to_the_end(cup, clock)

    assert table.seats.count() == 2
    assert not table.match.placings.get(player=seat.player).absent
    assert "is off: that chair had no hand left" in told(spare)[-1]
    assert told(spare)[-1] in told(seat.player)
    assert faults() == []


def test_a_substitute_is_let_go_when_the_chair_runs_out_of_chips(begin, clock, organizer):
    cup, spare = begin(table_size=4), member("Зоя").player
    [table] = open_tables(cup)
    play_hand(table)
    seat, rival, *_ = look(table).people
    substitutes.replace(table.match, seat.pk, spare, "Left", organizer)
    with changing(table.pk) as live:
        all_in = Line(seat.stack_id, rival.stack_id, live.stack_of(seat))
        chips.post(live, "lost", Reason.ANTE, [all_in])
    wait_for_deadline(table, clock)
    assert spare in substitutes.free_members(table.match)
    assert not fresh(seat).was_absent
    assert refused(substitutes.replace, table.match, seat.pk, None, "", organizer) == "too_late"


def test_a_substitute_is_told_is_on_the_wall_and_has_the_added_time(
    begin, clock, client, organizer
):
    cup, spare = begin(), member("Зоя").player
    table = open_tables(cup)[0]
    seat, number = look(table).people[0], table.match.number
    timing.add_time(cup.pk, 5, organizer, "token")
    substitutes.replace(table.match, seat.pk, spare, "Left", organizer)
    assert f"substitute at table {number} in “Friday Cup”" in told(spare)[0]
    assert spare.member.notices.get().url == table.get_absolute_url()

    def seating_on_the_wall():
        page = parse(client.get(reverse("projector", args=[cup.pk])))
        return [[*line.stripped_strings] for line in page.select("#seating li")]

    before = seating_on_the_wall()
    assert ["Зоя", "substitute", str(number)] in before
    assert seat.player.name not in [name for name, *_rest in before]
    while not (new := table.seats.filter(player=spare).first()):
        wait_for_deadline(table, clock)
    assert new.time_bank_ms == 60_000 + 5 * 60_000
    assert seating_on_the_wall() == before


def test_leaving_a_shoot_out_is_not_called_absence_from_the_round(begin, clock, desk):
    cup = begin(format="knockout")
    table = open_tables(cup)[0]
    event_scenes.decide(table, nets={})
    progress.advance(cup.pk)
    shootout = Table.objects.get(match__is_shootout=True)
    seat = look(shootout).people[0]
    path = control(cup, f"table/{shootout.match.pk}/seat/{seat.pk}/replace/")
    assert f"{seat.player.name} loses the shoot-out" in desk.get(path).text
    save(desk, path, reason="Left")
    play_round(cup, clock)
    own = cup.entries.get(player=seat.player).placings.order_by("is_shootout")
    assert [(each.place, each.absent) for each in own] == [(1, False), (2, True)]


def test_nobody_is_at_two_tournament_tables(begin, clock, people, organizer):
    cup, spare = begin(), member("Зоя")
    table, other = open_tables(cup)
    seat, rival = look(table).seated[0], look(other).seated[0]

    def replace(seat, player):
        return substitutes.replace(seat.table.match, seat.pk, player, "", organizer)

    assert refused(replace, seat, rival.player) == "not_free"
    replace(seat, spare.player)
    assert refused(replace, rival, spare.player) == "not_free"
    assert draws.free_to_play(tournament_of([spare], name="Another")) == {}


def test_a_replaced_player_who_says_that_they_are_back_is_seated_again(begin, clock, organizer):
    cup = begin()
    table = open_tables(cup)[0]
    seat = look(table).people[0]

    def part():
        scene = PublicState(fresh(cup))
        return entry_panel.participation(scene, scene.entry_of(seat.player_id))

    substitutes.replace(table.match, seat.pk, None, "", organizer)
    assert part() == entry_panel.Participation("away")
    registration.come_back(cup.pk, seat.player)
    assert part() == entry_panel.Participation("waiting")
    play_round(cup, clock)
    assert table.match.placings.get(player=seat.player).absent
    assert seat.player_id in draws.free_to_play(cup).values()


def test_an_entrant_who_stood_in_and_was_replaced_keeps_their_own_place(begin, clock, organizer):
    cup = begin(rotations=2)
    table, finished = open_tables(cup)
    helper = look(finished).people[0].player
    close_now(finished.pk)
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
