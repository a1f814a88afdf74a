import threading
from concurrent.futures.process import BrokenProcessPool

import pytest

from coach import hints, reviews
from core import pool
from core.errors import Refusal
from games.lifecycle import casual, closing
from games.models import Seat, Table
from tests.scenes.coach_scenes import practice_table, work_off
from tests.support.club import fresh, look, member, play, play_hand
from tests.support.table_pages import details

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("hasty_coach")]


@pytest.fixture
def anna(client):
    anna = member("Anna")
    client.force_login(anna)
    return anna


@pytest.fixture
def table(anna):
    return practice_table(anna.player)


def ask(client, table):
    return client.get(f"{table.get_absolute_url()}hint/").json()


def test_a_hint_weighs_each_legal_choice_as_the_review_will(client, anna, table):
    live = look(table)
    hint = ask(client, table)
    assert {choice["action"] for choice in hint["choices"]} == set(map(str, live.state.legal))
    assert hint["version"] == live.table.version == look(table).table.version
    play_hand(table)
    review = reviews.ask(fresh(live.hand), anna.player_id)
    work_off()
    assert fresh(review).judged[0]["choices"] == hint["choices"]
    assert hint["why"].startswith("Keep trump: ")
    assert hint["why"] in client.get(live.hand.get_absolute_url()).text


@pytest.mark.parametrize(
    "policy",
    [
        {"kind": "casual"},
        {"kind": "match"},
        {"kind": "match", "keeps_in_step": True, "shown_up_to": 0},
        {"keeps_in_step": True},
        {"chairs": 4},
    ],
    ids=str,
)
def test_no_other_live_hand_gets_a_hint_even_against_bots_alone(client, table, policy):
    Table.objects.filter(pk=table.pk).update(**policy)
    assert ask(client, table)["code"] == "no_hints"


def test_nobody_can_join_a_practice_table_and_if_they_did_it_would_give_no_hint(client, table):
    boris = member("Boris")
    with pytest.raises(Refusal, match="not_casual"):
        casual.sit(table.pk, boris.player_id)
    Seat.objects.filter(table=table, chair=1).update(player=boris.player)
    assert ask(client, table)["code"] == "no_hints"


def test_a_hint_is_for_the_player_alone_and_only_on_their_turn(client, anna, table):
    client.logout()
    assert ask(client, table)["code"] == "not_seated"
    client.force_login(member("Boris"))
    assert ask(client, table)["code"] == "not_seated"
    client.force_login(anna)
    while look(table).to_move.player == anna.player:
        play(table)
    assert ask(client, table)["code"] == "not_your_turn"
    closing.close_now(table.pk)
    assert ask(client, table)["code"] == "not_your_turn"


def test_only_a_practice_tables_page_has_the_button(table):
    assert details(table)["links"]["hint"] == f"{table.get_absolute_url()}hint/"
    Table.objects.update(kind="casual")
    assert "hint" not in details(table)["links"]


def test_hints_are_rate_limited(clock, client, table, monkeypatch):
    monkeypatch.setattr(hints, "MAX_PER_MINUTE", 1)
    assert [ask(client, table).get("code") for _ in range(2)] == [None, "too_fast"]
    clock.shift(61)
    assert "choices" in ask(client, table)


def test_a_crowd_or_a_dead_worker_gets_a_plain_answer(client, table, monkeypatch):
    monkeypatch.setattr(hints, "_waiting", room := threading.BoundedSemaphore(1))
    with room:
        assert ask(client, table)["code"] == "coach_busy"

    def die(*_arguments):
        raise BrokenProcessPool

    with monkeypatch.context() as broken:
        broken.setattr(pool, "compute", die)
        assert ask(client, table)["code"] == "coach_busy"
    assert "choices" in ask(client, table)
