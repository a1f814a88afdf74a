"""Following a table one hand behind, and what is at stake at it."""

from unittest.mock import Mock

import pytest

from games import chance
from games.models import Table
from tests.support import club
from tournaments.models import Match
from tournaments.pages import public_state, stakes
from tournaments.pages.stakes import Fate, stakes_at
from tournaments.results.standings import standings
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def same_deals_each_time():
    with chance.seeded(1):
        yield


def latest(client, table, after=0):
    answer = client.get(f"{table.get_absolute_url()}follow/latest/", {"after": after}).json()
    return answer["replay"] and answer["replay"]["number"], answer["is_over"]


def play_a_hand(table, clock):
    while not club.look(table).to_move:
        club.wait_for_deadline(table, clock)
    club.play_hand(table)


def play_all_hands(table, clock):
    """Stop at the last result, before the table closes."""
    play_a_hand(table, clock)
    while club.public_view(club.look(table))["next"] != "close":
        play_a_hand(table, clock)


def started(clock, players, **settings):
    people = [club.member(f"Player {letter}") for letter in "ABCDEFGH"[:players]]
    cup = club.tournament_of(people, **settings)
    club.start(cup, clock)
    return cup


def test_a_follower_gets_the_latest_finished_hand_and_never_the_one_in_play(client, clock):
    table = club.table_of(club.members(3), rotations=1)
    assert latest(client, table) == (None, False)
    assert client.get(f"{table.get_absolute_url()}follow/").context["latest"]["replay"] is None
    play_a_hand(table, clock)
    play_a_hand(table, clock)
    club.wait_for_deadline(table, clock)
    assert club.look(table).hand_number == 3
    assert [latest(client, table, after) for after in (0, 1, 2)] == [(2, False)] * 2 + [
        (None, False)
    ]
    club.play_out(table, clock)
    last = table.hands.count()
    assert (latest(client, table, 2), latest(client, table, last)) == ((last, False), (None, True))


def test_a_deal_that_another_table_is_still_playing_is_neither_shown_nor_scored(client, clock):
    cup = started(clock, 6, format="duplicate", table_size=2)
    quick, *slow = club.open_tables(cup)
    club.play_round(cup, clock)
    club.play_out(quick, clock)
    assert quick.hands.get().finished_at
    progress.advance(cup.pk)
    assert latest(client, quick) == (None, False)
    lines = client.get(f"/api/v1/tables/{quick.code}/stakes/").json()["players"]
    assert [(each["table_place"], each["projected_place"]) for each in lines] == [(None, None)] * 2
    for table in slow:
        club.play_out(table, clock)
    progress.advance(cup.pk)
    assert latest(client, quick) == (1, False)


@pytest.mark.parametrize("after", ["", "-1", "one", "9" * 30])
def test_a_bad_hand_number_is_refused(client, after):
    table = club.table_of(club.members(2))
    assert client.get(f"/tables/{table.code}/follow/latest/", {"after": after}).status_code == 400


def test_the_projected_places_are_those_that_the_round_then_gives(client, clock):
    cup = started(clock, 8, table_size=4, round_count=2)
    first = club.open_tables(cup)[0]
    # Everybody is level, so any order would give the lot away.
    assert {(each.place, each.projected_place) for each in stakes_at(first)} == {(None, 1)}
    club.play_round(cup, clock)
    assert stakes_at(first) == []
    assert "round is over" in client.get(f"/tables/{first.code}/stakes/").text
    clock.move_to(club.fresh(cup).due_at)
    progress.advance(cup.pk)

    now = {row.entry.player: row.place for row in standings(club.fresh(cup))}
    tables = club.open_tables(cup)
    for table in tables:
        play_all_hands(table, clock)
    lines = [line for table in tables for line in stakes_at(table)]
    assert {line.player: line.place for line in lines} == now
    assert any(line.climb for line in lines)
    assert lines[0].player.name in client.get(f"/tables/{tables[0].code}/stakes/").text
    club.play_round(cup, clock)
    after = {row.entry.player: row.place for row in standings(club.fresh(cup))}
    assert {line.player: line.projected_place for line in lines} == after


def test_a_large_field_is_ranked_once_for_many_results_but_a_new_round_is_seen(clock, monkeypatch):
    monkeypatch.setattr(public_state, "_cache", {})
    monkeypatch.setattr(public_state, "ENTRANTS_PER_SECOND_OF_LAG", 0.001)
    monkeypatch.setattr(stakes, "ENTRANTS_PER_SECOND_OF_LAG", 0.001)
    monkeypatch.setattr(stakes, "standings_in", ranked := Mock(wraps=stakes.standings_in))
    cup = started(clock, 4, table_size=2, round_count=2)
    one, other = club.open_tables(cup)
    stakes_at(one)
    club.play_out(other, clock)
    progress.advance(cup.pk)
    assert (len(stakes_at(one)), ranked.call_count) == (2, 1)
    club.play_round(cup, clock)
    clock.move_to(club.fresh(cup).due_at)
    progress.advance(cup.pk)
    assert len(stakes_at(club.open_tables(cup)[0])) == 2


def test_in_a_knockout_it_names_those_who_would_go_on(clock):
    cup = started(clock, 8, format="knockout", table_size=4)
    table = club.open_tables(cup)[0]
    assert {line.fate for line in stakes_at(table)} == {Fate.SHOOTOUT}
    play_all_hands(table, clock)
    lines = stakes_at(table)
    assert [line.fate for line in lines] == [Fate.GOES_ON] * 2 + [Fate.BEHIND] * 2
    club.play_round(cup, clock)
    placings = Match.objects.get(table=table).placings.all()
    assert {each.player: each.place for each in placings} == {
        line.player: line.table_place for line in lines
    }


def test_only_a_tournaments_table_has_stakes(client):
    table = club.casual_table(club.members(2))
    assert table.kind == Table.Kind.CASUAL
    for prefix in ("", "/api/v1"):
        assert client.get(f"{prefix}/tables/{table.code}/stakes/").status_code == 404
