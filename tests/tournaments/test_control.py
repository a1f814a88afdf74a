import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import AuditEntry
from games import attendance, chance, clocks, closing, deadlines, moves
from games.models import Table
from games.table_view import public_view, views_of
from gorbclub import sweeping, verification
from gorbclub.profile_results import statistics_of
from realtime import presence
from realtime.refusals import Refusal
from tests.support.club import (
    fresh,
    look,
    member,
    members,
    open_tables,
    play,
    play_hand,
    play_round,
    play_to_the_end,
    start,
    tournament_of,
    wait_for_deadline,
)
from tests.support.desk import ADMIN, form_values, save
from tournaments import directing, drawing, entries, progress
from tournaments.control import pauses, seating, substitutes, timing
from tournaments.control.room import room
from tournaments.models import Call, KeptApart, Match, Placing, Round
from tournaments.standings import standings

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _same_deals():
    with chance.seeded(1):
        yield


@pytest.fixture
def people():
    return members(4)


@pytest.fixture
def begin(people, clock):
    """Starts a tournament at tables of two, and deals."""

    def begin(**settings):
        cup = start(tournament_of(people, **{"table_size": 2} | settings), clock)
        for table in open_tables(cup):
            wait_for_deadline(table, clock)
        progress.advance(cup.pk)
        return fresh(cup)

    return begin


def control(cup, page=""):
    return f"{ADMIN}/{cup.pk}/control/{page}"


def twice(desk, path, **values):
    filled = form_values(desk, path) | values
    desk.post(path, filled)
    return desk.post(path, filled, follow=True)


def audited():
    return list(AuditEntry.objects.order_by("pk").values_list("deed", flat=True))


def refused(deed, *arguments):
    with pytest.raises(Refusal) as refusal:
        deed(*arguments)
    return refusal.value.code


def company(round_):
    matches = Match.ever_drawn.filter(round=round_).order_by("number")
    return [[p.player for p in Placing.ever_drawn.filter(match=match)] for match in matches]


def skip_round(cup):
    """Its tables close as they stand, for tests in which the cards do not matter."""
    for table in open_tables(cup):
        closing.call_off(table.pk)
    progress.advance(cup.pk)
    return fresh(cup)


def skip_to_the_end(cup, clock):
    while not skip_round(cup).ended_at:
        clock.move_to(max(cup.due_at, timezone.now()))


def faults():
    return list(verification.problems())


class TestPauses:
    def test_only_the_organizer_ends_her_pause_and_nobody_loses_time(self, begin, clock, organizer):
        cup = begin(time_cap_minutes=10)
        table, other = open_tables(cup)
        clock.shift(20)
        left, mover = clocks.time_left(look(table)), look(table).to_move
        cap_in = fresh(table).cap_at - timezone.now()
        pauses.pause(cup.pk, organizer, table.match)
        play(other)

        clock.shift(3600)
        attendance.dropped(table.pk)
        attendance.arrived(table.pk, mover.player_id)
        sweeping.recover()
        clock.shift(3600)
        deadlines.meet_deadline(table.pk)
        assert table not in deadlines.due_tables()
        assert refused(play, table) == "paused"
        assert public_view(look(table))["halted"]
        assert clocks.time_left(look(table)) == left

        pauses.resume(cup.pk, organizer, table.match)
        assert sum(clocks.time_left(look(table))) >= sum(left)
        assert fresh(table).cap_at - timezone.now() >= cap_in
        play(table)
        assert look(table).hand.moves[0].mover == "player"

    def test_a_pause_takes_over_from_a_stop_for_a_lost_network(self, begin, clock, organizer):
        cup = begin()
        table = open_tables(cup)[0]
        attendance.dropped(table.pk)
        pauses.pause(cup.pk, organizer)
        clock.shift(3600)
        pauses.resume(cup.pk, organizer)
        assert public_view(look(table))["paused_for_ms"] > 200_000  # they are still all offline

    def test_pausing_all_holds_the_break(self, begin, clock, desk):
        cup = skip_round(begin())
        clock.shift(20)
        for _ in range(2):
            desk.post(control(cup, "pause/"))
        clock.shift(3600)
        sweeping.recover()
        progress.advance(cup.pk)
        assert "The organizer has paused play." in desk.get(cup.get_absolute_url()).text
        for _ in range(2):
            desk.post(control(cup, "resume/"))
        assert fresh(cup).round_number == 1
        assert cup.next_round_at == timezone.now() + timedelta(seconds=40)
        assert audited() == ["pause", "resume"]

    def test_a_paused_duplicate_table_is_not_dealt_to(self, begin, clock, organizer):
        cup = start(tournament_of([member("Ян"), member("Ия")], format="duplicate"), clock)
        table, *_ = open_tables(cup)
        for each in open_tables(cup):
            wait_for_deadline(each, clock)
        pauses.pause(cup.pk, organizer, table.match)
        progress.advance(cup.pk)
        assert [look(each).hand_number for each in open_tables(cup)] == [0, 0, 0]
        pauses.resume(cup.pk, organizer)
        progress.advance(cup.pk)
        assert [look(each).hand_number for each in open_tables(cup)] == [1, 1, 1]

    def test_a_pause_during_the_draw_holds_the_round(self, begin, clock, organizer, monkeypatch):
        cup, draw = skip_round(begin()), drawing.draw
        monkeypatch.setattr(drawing, "draw", lambda *a: pauses.pause(cup.pk, organizer) or draw(*a))
        clock.shift(60)
        progress.advance(cup.pk)
        assert fresh(cup).round_number == 1

    def test_a_paused_tournament_can_be_cancelled(self, begin, organizer):
        cup = begin()
        pauses.pause(cup.pk, organizer)
        directing.cancel(cup.pk, "Fire alarm", organizer)
        assert (fresh(cup).paused_at, open_tables(cup), faults()) == (None, [], [])


class TestTime:
    def test_added_time_reaches_the_turn_under_way_once(self, begin, desk):
        cup = begin(time_cap_minutes=10)
        table, other = open_tables(cup)
        due_at, cap_at = table.due_at, table.cap_at
        twice(desk, control(cup, f"table/{table.match.pk}/time/"), minutes=2)
        assert (fresh(table).due_at - due_at, table.cap_at - cap_at) == (timedelta(minutes=2),) * 2
        assert {seat.time_bank_ms for seat in table.seats.all()} == {180_000}
        assert {seat.time_bank_ms for seat in other.seats.all()} == {60_000}
        assert audited() == ["time"]

    def test_added_time_lifts_a_cap_that_has_fallen(self, begin, clock, organizer):
        cup = begin(time_cap_minutes=1)
        table = open_tables(cup)[0]
        clock.shift(61)
        play(table)
        assert fresh(table).turn_seconds == 5
        timing.add_time(cup.pk, 5, organizer, "token")
        play(table)
        assert (fresh(table).turn_seconds, table.is_hurried) == (15, False)

    def test_an_unreasonable_time_is_refused(self, begin, desk):
        path = control(begin(), "time/")
        for minutes in ["0", "-5", "121", "soon", ""]:
            assert "errorlist" in save(desk, path, minutes=minutes).text
        assert audited() == []

    def test_duplicate_tables_stop_at_the_same_deal(self, begin, clock, desk, organizer):
        cup = begin(format="duplicate", rotations=3, round_count=1)
        tables = open_tables(cup)
        assert refused(timing.call_last_rotation, cup.pk, organizer, tables[0].match) == "in_step"
        twice(desk, control(cup, "last-rotation/"))
        play_to_the_end(cup, clock)
        assert [table.hands.count() for table in tables] == [2, 2, 2]
        assert (audited(), faults()) == (["last_rotation"], [])

    def test_the_last_rotation_can_be_called_at_one_table(self, begin, organizer):
        cup = begin(rotations=3)
        table, other = open_tables(cup)
        timing.call_last_rotation(cup.pk, organizer, table.match)
        assert (look(table).hands_planned, look(other).hands_planned) == (2, 6)

    def test_a_break_can_be_made_longer_or_ended(self, begin, clock, desk):
        cup = skip_round(begin())
        twice(desk, control(cup, "postpone/"), minutes=5)
        assert fresh(cup).next_round_at == timezone.now() + timedelta(minutes=6)
        for _ in range(2):
            desk.post(control(cup, "end-break/"))
        assert (fresh(cup).round_number, len(open_tables(cup))) == (2, 2)
        assert audited() == ["postpone", "break_ended"]

    def test_check_ins_stand_when_the_start_is_postponed(self, people, clock, desk):
        cup = tournament_of(people, check_in_minutes=10)
        planned = cup.starts_at
        clock.move_to(planned - timedelta(minutes=1))
        for _ in range(2):
            desk.post(f"{ADMIN}/{cup.pk}/check-in/{people[0].player_id}/")
        twice(desk, control(cup, "postpone/"), minutes=30)
        assert fresh(cup).starts_at == cup.due_at == planned + timedelta(minutes=30)
        assert cup.entries.filter(is_checked_in=True).count() == 1
        assert audited() == ["check_in", "postpone"]


class TestRounds:
    @pytest.mark.parametrize(("planned", "count"), [(None, 2), (2, 3)])
    def test_a_round_robin_follows_its_new_length(self, begin, clock, desk, planned, count):
        cup = begin(format="round-robin", round_count=planned)
        twice(desk, control(cup, f"{count}/rounds/"))
        skip_to_the_end(cup, clock)
        tables = [frozenset(table) for round_ in cup.rounds.all() for table in company(round_)]
        assert len(tables) == len(set(tables)) == 2 * count
        assert (audited(), faults()) == (["rounds"], [])

    def test_dropping_the_only_round_left_pays_the_prizes(self, begin, clock, desk, organizer):
        cup = skip_round(begin())
        assert refused(timing.set_rounds, cup.pk, 0, organizer) == "round_count"
        save(desk, control(cup, "1/rounds/"))
        assert (fresh(cup).status, faults()) == ("finished", [])

    def test_a_playoff_that_is_drawn_keeps_its_rounds(self, begin, clock, organizer):
        cup = begin(format="swiss-playoff", round_count=2, break_seconds=0)
        timing.set_rounds(cup.pk, 1, organizer)
        assert skip_round(cup).round_number == cup.rounds_planned == 2
        assert refused(timing.set_rounds, cup.pk, 2, organizer) == "bracket_drawn"

    @pytest.mark.parametrize(("rounds", "held"), [(1, "The prizes are"), (2, "Round 2 of 2 is")])
    def test_the_page_says_what_a_call_holds(self, begin, clock, client, rounds, held):
        cup = begin(round_count=rounds, break_seconds=0)
        placing = Placing.objects.first()
        Call.objects.create(entry=placing.entry, match=placing.match)
        page = client.get(skip_round(cup).get_absolute_url()).text
        assert f"{held} waiting for the organizer" in page


class TestSeating:
    @pytest.mark.parametrize("is_in_person", [False, True])
    def test_a_held_round_is_unseen_until_released(self, begin, desk, client, is_in_person):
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

    def test_a_seating_with_somebody_who_left_must_be_drawn_again(self, begin, people, organizer):
        cup = begin(previews_seating=True)
        held = seating.held_round(cup)
        entries.retire(cup.pk, people[0].player)
        assert refused(seating.release, held, organizer) == "out_of_date"
        seating.redraw(held, "", organizer)
        progress.advance(cup.pk)
        assert refused(seating.release, held, organizer) == "not_held"
        assert [len(table) for table in company(seating.held_round(cup))] == [3]

    def test_tables_in_a_bracket_cannot_be_swapped(self, begin, people, organizer):
        held = seating.held_round(begin(format="knockout", previews_seating=True))
        pair = [each.player_id for each in people[:2]]
        assert refused(seating.swap, held, *pair, organizer, "token") == "in_bracket"

    def test_everybody_meets_in_a_round_robin_after_a_swap(self, begin, clock, organizer):
        cup = begin(format="round-robin", round_count=3, previews_seating=True, break_seconds=0)
        (one, _), (other, _) = company(seating.held_round(cup))
        seating.swap(seating.held_round(cup), one.pk, other.pk, organizer, "token")
        while held := seating.held_round(cup):
            seating.release(held, organizer)
            progress.advance(cup.pk)
            skip_round(cup)
        assert len({frozenset(table) for r in cup.rounds.all() for table in company(r)}) == 6

    @pytest.mark.parametrize("system", ["round-robin", "duplicate", "knockout"])
    def test_a_redraw_voids_a_round_in_play_and_deletes_nothing(self, begin, clock, desk, system):
        cup = begin(format=system, round_count=1)
        old, tables = cup.rounds.get(), open_tables(cup)
        seat = look(tables[0]).people[0]
        while look(tables[0]).to_move:
            play(tables[0])
        twice(desk, control(cup, f"round/{old.pk}/redraw/"), reason="Wrong list")

        assert [each.state for each in Round.ever_drawn.order_by("pk")] == ["void", "released"]
        assert all(fresh(table).closed_at and table.is_void for table in tables)
        assert len(company(old)) == len(open_tables(cup)) == len(tables)
        assert statistics_of(seat.player).hands == 0
        skip_to_the_end(cup, clock)
        assert {sum(score.round == 1 for score in row.scores) for row in standings(cup)} == {1}
        assert desk.get(tables[0].get_absolute_url()).status_code == 200
        assert (audited(), faults()) == (["redraw"], [])

    def test_a_redrawn_playoff_is_seeded_again(self, begin, clock, organizer):
        cup = skip_round(begin(format="swiss-playoff", round_count=1, break_seconds=0))
        first, final = cup.rounds.order_by("number")
        assert refused(seating.redraw, first, "Too late", organizer) == "round_over"
        leader = standings(cup)[0].entry.player
        entries.retire(cup.pk, leader)
        seating.redraw(final, "A finalist has left", organizer)
        progress.advance(cup.pk)
        (table,) = company(cup.rounds.get(number=2))
        assert len(table) == 2
        assert leader not in table

    def test_a_redraw_cannot_end_the_tournament_by_surprise(self, begin, organizer):
        cup = begin()
        cup.entries.update(is_away=True)
        assert refused(seating.redraw, cup.rounds.get(), "Again", organizer) == "too_few_players"

    def test_a_page_opened_before_the_release_cannot_void_play(self, begin, desk, organizer):
        cup = begin(previews_seating=True)
        held = seating.held_round(cup)
        seating.release(held, organizer)
        desk.post(control(cup, f"round/{held.pk}/redraw/"))
        assert fresh(held).state == "released"


class TestSubstitutes:
    @pytest.mark.parametrize(
        ("system", "is_bot"), [("swiss", False), ("duplicate", False), ("knockout", True)]
    )
    def test_a_substitute_takes_the_stack_and_wins_nothing(
        self, begin, clock, desk, system, is_bot
    ):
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
        assert (new.chair, new.player.is_bot, new.hands) == (seat.chair, is_bot, 1)
        assert fresh(seat).final_stack == stack
        placing = entry.placings.get()
        assert (placing.absent, placing.place, fresh(entry).prize) == (True, 2, 0)
        assert not cup.entries.filter(player=new.player).exists()
        assert (audited(), faults()) == (["substitute"], [])

    def test_a_table_may_close_before_the_substitute_sits(self, begin, clock, organizer):
        cup = begin(format="duplicate", round_count=1)
        play_round(cup, clock)
        table = open_tables(cup)[0]
        seat = look(table).people[0]
        substitutes.replace(table.match, seat.pk, None, "", organizer)
        play_to_the_end(cup, clock)
        assert (table.seats.count(), fresh(seat).was_absent, faults()) == (2, True, [])

    def test_nobody_is_at_two_tournament_tables(self, begin, clock, people, organizer):
        cup, spare = begin(), member("Зоя")
        table, other = open_tables(cup)
        seat, rival = look(table).seated[0], look(other).seated[0]

        def replace(seat, player):
            return substitutes.replace(seat.table.match, seat.pk, player, "", organizer)

        assert refused(replace, seat, rival.player) == "not_free"
        replace(seat, spare.player)
        assert refused(replace, rival, spare.player) == "not_free"
        assert drawing.free_to_play(tournament_of([spare], name="Another")) == {}


class TestTheRoom:
    def test_trouble_comes_first(self, begin, clock, desk):
        cup = begin()
        table, other = sorted(open_tables(cup), key=lambda table: table.match.number)
        presence.report({f"table.{table.pk}": {s.player_id: 1 for s in table.seats.all()}})
        play_hand(table)
        clock.shift(7)
        page = desk.get(control(cup)).text
        assert page.index("Table 2") < page.index("offline") < page.index("Table 1")
        assert f"Waiting for {look(other).to_move.player.name} <b>0:07</b>" in page
        assert f'href="{control(cup)}"' in desk.get("/admin/").text
        assert f'href="{control(cup)}"' in desk.get(f"{ADMIN}/").text

    def test_it_tells_nothing_of_a_shared_deal(self, begin, desk):
        cup = begin(format="duplicate")

        def tables():
            page = desk.get(control(cup)).text
            return [line for line in page.splitlines() if "csrf" not in line]

        before, table = tables(), open_tables(cup)[0]
        while look(table).to_move:
            play(table)
            assert tables() == before

    def test_the_finish_draws_nearer(self, begin, clock):
        cup = begin()
        at_first = room(cup)["finish"] - timezone.now()
        at_the_break = room(skip_round(cup))["finish"] - timezone.now()
        assert timedelta(seconds=60) < at_the_break < at_first < 2 * cup.estimated_length(4)

    def test_more_tables_cost_no_more_queries(self, clock, desk):
        def queries(players):
            cup = tournament_of([], table_size=2)
            entries.set_bots(cup.pk, "random", players)
            for table in open_tables(start(cup, clock)):
                wait_for_deadline(table, clock)
            desk.get(control(cup))
            with CaptureQueriesContext(connection) as made:
                desk.get(control(cup))
            return len(made)

        assert queries(2) == queries(12)

    def test_an_announcement_reaches_the_tables_and_stays_text(self, begin, desk):
        cup = begin(format="duplicate")
        twice(desk, control(cup, "announce/"), text="<b>Tea</b> is ready")
        for table in open_tables(cup):
            view = json.loads(views_of(look(table))["public"])
            assert view["announcement"] == "<b>Tea</b> is ready"
        assert desk.get(cup.get_absolute_url()).text.count("&lt;b&gt;Tea") == 1
        assert audited() == ["announcement"]

    def test_deeds_for_players_are_audited_once(self, begin, people, desk):
        cup = begin()
        cup.entries.update(is_away=True)
        for _ in range(2):
            desk.post(f"{ADMIN}/{cup.pk}/back/{people[0].player_id}/")
        pairs = "/admin/tournaments/keptapart"
        twice(desk, f"{pairs}/add/", one=people[0].player_id, other=people[1].player_id)
        desk.post(f"{pairs}/{KeptApart.objects.get().pk}/release/")
        assert audited() == ["back", "kept_apart", "reunited"]

    def test_it_is_for_organizers(self, begin, people, client):
        cup = begin()
        client.force_login(people[0])
        assert client.get(control(cup)).status_code in (302, 403)
        client.post(control(cup, "pause/"))
        assert not fresh(cup).paused_at
