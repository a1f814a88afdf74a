import json

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Club
from games.lifecycle import casual, closing
from games.models import Hand
from games.rules.cards import Call
from gorbclub.web.tables import views
from tests.support.club import (
    casual_table,
    look,
    member,
    members,
    play,
    play_hand,
    table_of,
    wait_for_deadline,
)

pytestmark = pytest.mark.django_db


def hands_path(table):
    return f"{table.get_absolute_url()}hands/"


def play_hands(table, clock, count):
    """Leaves the next hand dealt and unfinished."""
    for _ in range(count):
        play_hand(table)
        wait_for_deadline(table, clock)


def replay(client, table, number=1):
    return client.get(f"{hands_path(table)}{number}/").context["replay"]


def test_a_replay_shows_what_each_player_held_at_every_move(client):
    table = table_of(members(4))
    seen = [look(table).state]
    play(table, Call.CHANGE)
    while (live := look(table)).to_move:
        seen.append(live.state)
        play(table)
    seen.append(live.state)

    steps = replay(client, table)["steps"]
    for step, state in zip(steps, seen, strict=True):
        assert [set(held) for held in step["cards"]] == [set(map(str, c)) for c in state.cards]
        assert (step["stacks"], step["bank"]) == (state.stacks, state.bank)
    assert [step["hand"]["changer"] for step in steps[:2]] == [None, 1]
    assert [bool(step["hand"]["result"]) for step in steps[-2:]] == [False, True]


def test_a_move_made_by_the_clock_is_marked(clock, client):
    table = table_of(members(2))
    wait_for_deadline(table, clock)
    play_hand(table)
    assert [at for at, step in enumerate(replay(client, table)["steps"]) if step["by_clock"]] == [1]


def test_a_replay_keeps_its_players_after_their_chairs_change_hands(clock, client):
    anna, boris, clara = members(3)
    table = casual_table([anna], chairs=6)
    casual.sit(table.pk, boris.player_id, chair=4)
    wait_for_deadline(table, clock)
    play_hand(table)
    casual.leave(table.pk, boris.player_id)
    casual.sit(table.pk, clara.player_id, chair=4)

    assert [seat["name"] for seat in replay(client, table)["seats"]] == ["Anna", "Борис"]
    for viewer, chair in ((anna, 0), (boris, 1), (clara, None)):
        client.force_login(viewer)
        assert replay(client, table)["your_seat"] == chair


def test_the_referee_accepts_a_download_and_agrees_with_it(client, tmp_path, capsys):
    table = table_of(members(3), is_listed=False)
    play_hand(table)
    response = client.get(f"{hands_path(table)}1/record/")
    assert response["Content-Disposition"].startswith("attachment")
    assert table.code not in response["Content-Disposition"] + response.text
    (tmp_path / "hand").write_bytes(response.content)
    call_command("referee", str(tmp_path / "hand"))
    assert json.loads(capsys.readouterr().out) == Hand.objects.get().result


@pytest.mark.parametrize("page", ["", "record/"])
def test_a_hand_opens_only_once_it_is_finished(clock, client, page):
    table = table_of(members(2))
    play_hands(table, clock, 1)
    assert client.get(f"{hands_path(table)}1/{page}").status_code == 200
    for number in (0, 2, 3, "9" * 30):
        assert client.get(f"{hands_path(table)}{number}/{page}").status_code == 404
    closing.close_now(table.pk)
    assert client.get(f"{hands_path(table)}2/{page}").status_code == 404


@pytest.mark.parametrize("page", ["1/", "1/record/"])
def test_a_table_that_shows_no_hands_is_shut_even_to_an_organizer_who_played(desk, organizer, page):
    table = table_of([organizer, member("Anna")], shown_up_to=0)
    play_hand(table)
    assert desk.get(hands_path(table) + page).status_code == 404
    assert desk.get(hands_path(table)).context["summaries"] == []


@pytest.mark.parametrize("page", ["", "1/", "1/record/"])
def test_a_members_only_club_keeps_its_hands_to_itself(client, page):
    table = table_of(members(2))
    play_hand(table)
    Club.objects.update_or_create(pk=1, defaults={"members_only": True})
    assert client.get(hands_path(table) + page).url.startswith("/accounts/login/")


def test_a_replay_links_to_finished_neighbours_only(clock, client):
    table = table_of(members(2), rotations=None)
    play_hands(table, clock, 3)
    pages = [client.get(f"{hands_path(table)}{number}/").context for number in (1, 2, 3)]
    assert [(p["previous"], p["following"]) for p in pages] == [(None, 2), (1, 3), (2, None)]


def test_the_list_pages_through_finished_hands_and_says_how_each_ended(clock, client, monkeypatch):
    monkeypatch.setattr(views, "HANDS_PER_PAGE", 2)
    people = members(2)
    table = table_of(people, rotations=None)
    assert "When a hand ends" in client.get(hands_path(table)).text
    play_hands(table, clock, 3)
    client.force_login(people[0])

    for page, numbers in (("1", [3, 2]), ("2", [1]), ("x", [3, 2]), ("99", [1])):
        summaries = client.get(hands_path(table), {"page": page}).context["summaries"]
        assert [summary.hand.number for summary in summaries] == numbers
    [first] = summaries
    winner = first.hand.result["winner"]
    assert first.outcome == f"{people[winner]} takes three tricks"
    assert (first.bank, first.net) == (20, 10 if winner == 0 else -10)


def test_the_list_takes_no_more_queries_for_more_hands(clock, client):
    table = table_of(members(3), rotations=None)
    client.get("/")
    counts = set()
    for more in (1, 4):
        play_hands(table, clock, more)
        with CaptureQueriesContext(connection) as queries:
            client.get(hands_path(table))
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_gorb_dealt_to_one_of_seven_is_a_replay_of_one_step(client):
    table = table_of(members(7), deal_series="0008")
    [step] = replay(client, table)["steps"]
    assert step["hand"]["result"]["by"] == "gorb"
    assert "shows a gorb" in client.get(hands_path(table)).text
