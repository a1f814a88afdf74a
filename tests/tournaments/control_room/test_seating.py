import pytest

from games.lifecycle import controls
from games.models import Table
from gorbclub.web.profiles.results import statistics_of
from tests.support.club import (
    fresh,
    look,
    open_tables,
    play,
)
from tests.support.control import (
    audited,
    company,
    control,
    faults,
    refused,
    skip_round,
    skip_to_the_end,
    twice,
)
from tests.support.html import parse, words
from tests.support.table_pages import details
from tournaments.control_room import seating
from tournaments.entries import registration
from tournaments.models import KeptApart, Match, Round
from tournaments.organizer_actions import cancel
from tournaments.results.standings import standings
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("is_in_person", [False, True])
def test_a_held_round_is_unseen_until_released(begin, desk, client, is_in_person):
    cup = begin(previews_seating=True, is_in_person=is_in_person)
    held = seating.held_round(cup)
    (one, two), (three, four) = company(held)
    assert (cup.round_number, Table.objects.count(), Match.objects.count()) == (0, 0, 0)
    assert "Table 1" not in client.get(cup.get_absolute_url()).text

    KeptApart.objects.create(one=one, other=two)
    assert "Should be kept apart" in desk.get(control(cup)).text
    twice(desk, control(cup, f"round/{held.pk}/swap/"), one=one.pk, other=four.pk)
    for _ in range(2):
        desk.post(control(cup, f"round/{held.pk}/release/"))
    assert company(fresh(cup).rounds.get()) == [[four, two], [three, one]]
    assert len(open_tables(cup)) == (0 if is_in_person else 2)
    assert four.name in desk.get(control(cup)).text
    assert audited() == ["swap", "release"]


def test_a_seating_with_somebody_who_left_must_be_drawn_again(begin, people, organizer):
    cup = begin(previews_seating=True)
    held = seating.held_round(cup)
    registration.retire(cup.pk, people[0].player)
    assert refused(seating.release, held, organizer) == "out_of_date"
    seating.redraw(held, "", organizer)
    progress.advance(cup.pk)
    assert refused(seating.release, held, organizer) == "not_held"
    assert [len(table) for table in company(seating.held_round(cup))] == [3]


def test_tables_in_a_bracket_cannot_be_swapped(begin, people, organizer):
    held = seating.held_round(begin(format="knockout", previews_seating=True))
    pair = [each.player_id for each in people[:2]]
    assert refused(seating.swap, held, *pair, organizer, "token") == "in_bracket"


def test_everybody_meets_in_a_round_robin_after_a_swap(begin, clock, organizer):
    cup = begin(format="round-robin", round_count=3, previews_seating=True, break_seconds=0)
    (one, _), (other, _) = company(seating.held_round(cup))
    seating.swap(seating.held_round(cup), one.pk, other.pk, organizer, "token")
    while held := seating.held_round(cup):
        seating.release(held, organizer)
        progress.advance(cup.pk)
        skip_round(cup)
    assert len({frozenset(table) for r in cup.rounds.all() for table in company(r)}) == 6


@pytest.mark.parametrize("format_rules", ["round-robin", "duplicate", "knockout"])
def test_a_redraw_voids_a_round_in_play_and_deletes_nothing(begin, clock, desk, format_rules):
    cup = begin(format=format_rules, round_count=1)
    old, tables = cup.rounds.get(), open_tables(cup)
    seat = look(tables[0]).people[0]
    while look(tables[0]).to_move:
        play(tables[0])
    twice(desk, control(cup, f"round/{old.pk}/redraw/"), reason="Wrong list")

    assert [each.status for each in Round.ever_drawn.order_by("pk")] == ["void", "released"]
    assert all(fresh(table).closed_at and table.is_void for table in tables)
    assert len(company(old)) == len(open_tables(cup)) == len(tables)
    assert statistics_of(seat.player).hands == 0
    skip_to_the_end(cup, clock)
    assert {sum(score.round == 1 for score in row.scores) for row in standings(cup)} == {1}
    assert desk.get(tables[0].get_absolute_url()).status_code == 200
    assert (audited(), faults()) == (["redraw"], [])


def test_a_redraw_that_fails_at_its_last_table_leaves_every_table_playing(
    begin, organizer, monkeypatch
):
    cup, void = begin(), controls.void
    tables = open_tables(cup)

    def void_all_but_the_last(live):
        void(live)
        if live.table.pk == max(table.pk for table in tables):
            raise OSError("killed")

    monkeypatch.setattr(controls, "void", void_all_but_the_last)
    with pytest.raises(OSError, match="killed"):
        seating.redraw(cup.rounds.get(), "Wrong list", organizer)
    assert (set(open_tables(cup)), cup.rounds.get().status) == (set(tables), "released")
    for table in tables:
        play(table)
    assert (audited(), faults()) == ([], [])


def test_players_are_told_at_the_new_table_why_their_hand_has_gone(begin, people, organizer, clock):
    cup = begin(previews_seating=True)

    def warning_after_a_redraw(round_):
        seating.redraw(round_, "Wrong list", organizer)
        progress.advance(cup.pk)
        if held := seating.held_round(cup):
            seating.release(held, organizer)
            progress.advance(cup.pk)
        return details(open_tables(cup)[0], people[0])["heads_up"]

    assert warning_after_a_redraw(seating.held_round(cup)) is None  # nobody saw that seating
    assert "drawn this round again" in warning_after_a_redraw(cup.rounds.get())["text"]
    clock.shift(60)
    assert details(open_tables(cup)[0], people[0])["heads_up"] is None


def test_a_redrawn_playoff_is_seeded_again(begin, clock, organizer):
    cup = skip_round(begin(format="swiss-playoff", round_count=1, break_seconds=0))
    first, final = cup.rounds.order_by("number")
    assert refused(seating.redraw, first, "Too late", organizer) == "round_over"
    leader = standings(cup)[0].entry.player
    registration.retire(cup.pk, leader)
    seating.redraw(final, "A finalist has left", organizer)
    progress.advance(cup.pk)
    (table,) = company(cup.rounds.get(number=2))
    assert len(table) == 2
    assert leader not in table


def test_a_redraw_cannot_end_the_tournament_by_surprise(begin, people, organizer):
    cup = begin()
    for person in people[1:]:
        registration.retire(cup.pk, person.player)
    assert refused(seating.redraw, cup.rounds.get(), "Again", organizer) == "too_few_players"


def test_a_page_opened_before_the_release_cannot_void_play(begin, desk, organizer):
    cup = begin(previews_seating=True)
    held = seating.held_round(cup)
    seating.release(held, organizer)
    desk.post(control(cup, f"round/{held.pk}/redraw/"))
    assert fresh(held).status == "released"


def test_the_swap_form_gives_each_players_table(begin, desk):
    cup = begin(previews_seating=True)
    held = seating.held_round(cup)
    page = parse(desk.get(control(cup, f"round/{held.pk}/swap/")))
    options = [*map(words, page.select("option"))]
    for number, table in enumerate(company(held), 1):
        assert [options.count(f"{player.name}, table {number}") for player in table] == [2, 2]


def test_a_swap_that_was_made_is_not_refused_when_asked_for_again_after_the_end(begin, organizer):
    cup = begin(previews_seating=True)
    held = seating.held_round(cup)
    (one, _), (other, _), *_ = company(held)
    seating.swap(held, one.pk, other.pk, organizer, "token")
    cancel(cup.pk, "Power cut", organizer)
    seating.swap(held, one.pk, other.pk, organizer, "token")
    assert refused(seating.swap, held, one.pk, other.pk, organizer, "another") == "not_running"
