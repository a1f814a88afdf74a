"""The work that must not grow with the field, and the finish that is worked out ahead."""

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games import current_seats
from games.house_bots import house_bots
from games.lifecycle.closing import close_now
from games.models import Table
from tests.support.club import fresh, member, open_tables, play_out, rule, start, tournament_of
from tournaments import organizer_actions
from tournaments.control_room import seating, timing
from tournaments.entries import registration
from tournaments.models import Tournament
from tournaments.ratings import update
from tournaments.results import snapshots
from tournaments.results.standings import standings
from tournaments.rounds import endings, progress, tables
from tournaments.rulings import services

pytestmark = pytest.mark.django_db


def statements(action):
    with CaptureQueriesContext(connection) as seen:
        action()
    return len(seen)


def cup_of(people, clock, **settings):
    cup = tournament_of(people, break_seconds=0, **settings)
    start(cup, clock)
    return cup


def costs(players, clock, client):
    people = [member(f"Player {players} {number}") for number in range(players)]
    cup, found = cup_of(people, clock), {}
    client.force_login(people[0])
    for last_step in ("next round", "finish"):
        first, *others, last = open_tables(cup)
        found["page"] = statements(lambda table=first: client.get(table.get_absolute_url()))
        play_out(first, clock)
        found["result"] = statements(lambda: progress.advance(cup.pk))
        for table in others:
            close_now(table.pk)
        progress.advance(cup.pk)
        close_now(last.pk)
        found[last_step] = statements(lambda: progress.advance(cup.pk))
    assert fresh(cup).status == "finished"
    return found


def test_a_result_a_round_a_finish_and_a_tables_page_take_no_more_statements_for_more(
    clock, client
):
    costs(8, clock, client)  # which makes the mints and the rating list
    few, many = costs(12, clock, client), costs(40, clock, client)
    assert few == many
    assert few["page"] <= 7
    assert few["result"] <= 14


def test_a_swiss_round_reads_its_results_once_and_outside_the_lock(clock, monkeypatch):
    cup = cup_of([member(name) for name in "ABCD"], clock)
    depth, take, read_at = len(connection.atomic_blocks), snapshots.take, []

    def noting(tournament):
        read_at.append(len(connection.atomic_blocks))
        return take(tournament)

    monkeypatch.setattr(snapshots, "take", noting)
    for _ in range(2):
        play_out(*open_tables(cup), clock)
        progress.advance(cup.pk)
    assert fresh(cup).status == "finished"
    assert read_at == [depth, depth]


def test_tables_opened_in_batches_seat_everybody_as_drawn(clock, monkeypatch):
    monkeypatch.setattr(tables, "BATCH_SIZE", 2)
    cup = cup_of([member(f"Player {number}") for number in range(19)], clock)
    matches = cup.rounds.get().matches.all()
    assert len(matches) == 5
    for match in matches:
        seats = match.table.seats.values_list("chair", "player")
        assert set(seats) == set(match.placings.values_list("chair", "player"))


def test_players_are_called_once_each_and_only_when_every_table_is_open(clock, monkeypatch):
    monkeypatch.setattr(tables, "BATCH_SIZE", 2)
    people, called = [member(f"Player {number}") for number in range(19)], []
    monkeypatch.setattr(
        current_seats,
        "publish_later",
        lambda topic, _call: called.append((topic, Table.objects.count())),
    )
    cup_of(people, clock)
    assert sorted(called) == sorted((current_seats.topic(each.player_id), 5) for each in people)


def finish_around(action, cup, monkeypatch):
    """`action` comes after the finish is worked out, and before it is stored."""
    final_results = endings.final_results

    def interrupted(tournament):
        monkeypatch.setattr(endings, "final_results", final_results)
        reckoning = final_results(tournament)
        action()
        return reckoning

    monkeypatch.setattr(endings, "final_results", interrupted)
    progress.advance(cup.pk)


def test_a_ruling_made_while_the_finish_is_worked_out_counts(clock, monkeypatch):
    cup = cup_of([member(name) for name in "ABCD"], clock, round_count=1, buy_in=0, added_prize=100)
    organizer, raised = member("Olga", role="organizer"), []
    play_out(*open_tables(cup), clock)

    def raise_the_last():
        raised.append(standings(fresh(cup))[-1].entry)
        rule(organizer, cup, entry=raised[0], points=5)

    finish_around(raise_the_last, cup, monkeypatch)
    assert (fresh(raised[0]).place, fresh(raised[0]).prize) == (1, 50)


def test_ratings_count_a_tournament_that_ends_while_the_finish_is_worked_out(clock, monkeypatch):
    people = [member(name) for name in "ABCD"]
    cup = cup_of(people, clock, round_count=1)
    play_out(*open_tables(cup), clock)

    def hold_another():
        other = cup_of(people, clock, round_count=1)
        play_out(*open_tables(other), clock)
        progress.advance(other.pk)
        assert fresh(other).status == "finished"

    finish_around(hold_another, cup, monkeypatch)
    stored = {person.player_id: fresh(person).player.rating.skill for person in people}
    assert {skill.tables for skill in stored.values()} == {2}
    assert stored == {each.player_id: each.skill for each in update.recomputed().ratings}


@pytest.mark.parametrize("format_", ["knockout", "double-knockout", "swiss-playoff", "round-robin"])
def test_no_format_reads_its_results_under_the_lock(clock, organizer, monkeypatch, format_):
    depth, take, read_at = len(connection.atomic_blocks), snapshots.take, set()

    def noting(tournament):
        read_at.add(len(connection.atomic_blocks))
        return take(tournament)

    monkeypatch.setattr(snapshots, "take", noting)
    people = [member(name) for name in "ABCD"]
    cup = cup_of(people, clock, format=format_, table_size=2, previews_seating=True, round_count=1)
    seating.release(seating.held_round(cup), organizer)
    progress.advance(cup.pk)
    seating.redraw(cup.rounds.get(), "Misdeal", organizer)
    if format_ == "swiss-playoff":
        timing.set_rounds(cup.pk, 2, organizer)
    while not fresh(cup).ended_at:
        if held := seating.held_round(cup):
            seating.release(held, organizer)
        for table in open_tables(cup):
            play_out(table, clock)
        progress.advance(cup.pk)
    rule(organizer, cup, "disqualification", entry=cup.entries.get(place=1))
    assert read_at == {depth}


def test_a_ruling_that_results_keep_overtaking_is_still_made(clock, organizer, monkeypatch):
    cup, work_out = cup_of([member(name) for name in "ABCD"], clock), services._work_out_unlocked

    def overtaken(ruling):
        outcome = work_out(ruling)
        Tournament.objects.update(version=F("version") + 1)
        return outcome

    monkeypatch.setattr(services, "_work_out_unlocked", overtaken)
    rule(organizer, cup, entry=cup.entries.first(), points=1)
    assert cup.rulings.count() == 1


def test_a_start_takes_no_more_statements_for_more_who_never_checked_in(clock, organizer):
    def leaving_out(missing):
        people = [member(f"Player {missing} {number}") for number in range(4 + missing)]
        cup = tournament_of(people, buy_in=10, check_in_minutes=90)
        cup.entries.filter(player__member__in=people[4:]).update(is_checked_in=False)
        taken = statements(lambda: organizer_actions.start(cup.pk, organizer))
        assert (cup.entries.count(), fresh(cup.pool).balance) == (4, 40)
        return taken

    assert leaving_out(2) == leaving_out(12)


def test_entering_and_withdrawing_bots_takes_no_more_statements_for_more(clock):
    house_bots("random", 20)

    def there_and_back(count):
        cup = tournament_of([], buy_in=10)
        taken = statements(lambda: registration.set_bots(cup.pk, "random", count))
        assert fresh(cup.pool).balance == 10 * count
        taken += statements(lambda: registration.set_bots(cup.pk, "random", 0))
        assert (cup.entries.count(), fresh(cup.pool).balance) == (0, 0)
        return taken

    there_and_back(1)  # which makes the mint
    assert there_and_back(2) == there_and_back(20)
