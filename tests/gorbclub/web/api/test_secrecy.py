"""What the pages keep closed, the API keeps closed."""

import json
import re

import pytest

from games.engine.table_view import frame_for, views_of
from tests.scenes import real_card_scenes
from tests.support import club
from tests.support.api import Caller
from tournaments.models import Entry, Match

pytestmark = pytest.mark.django_db


def cards_in(content):
    return set(re.findall(r'"((?:10|[6-9JQKA])[SHDC])"', json.dumps(content)))


def test_a_view_is_the_sockets_and_holds_nobody_elses_cards(clock):
    anna, boris, clara = club.members(3)
    table = club.table_of([anna, boris])
    live = club.look(table)
    turned = {str(card) for card in live.state.turned}
    for person, own in ((anna, live.state.cards[0]), (clara, ()), (None, ())):
        response = Caller(person).ask("get", f"tables/{table.code}/")
        view, sent = response.json(), frame_for(views_of(live), person and person.player_id)
        assert cards_in(view) == turned | {*map(str, own)}
        assert [view[key] for key in ("table", "you")] == [*json.loads(sent).values()][2:]
        assert "no-store" in response["Cache-Control"]


def test_a_hand_in_play_is_refused_in_the_words_used_for_one_that_is_not_there():
    people = club.members(2)
    table, anna = club.table_of(people), Caller(people[0])
    at = f"tables/{table.code}/hands/"
    for part in ("record/", "replay/", "review/"):
        live, missing = (anna.ask("get", f"{at}{number}/{part}") for number in (1, 9))
        assert (live.status_code, live.json()) == (404, missing.json())
    assert anna.rows(at) == anna.rows(f"players/{people[0].player_id}/hands/") == []


def test_in_duplicate_a_deal_is_veiled_until_every_table_has_played_it(clock):
    cup = club.start(club.tournament_of(club.members(4), format="duplicate", table_size=2), clock)
    table, visitor = club.open_tables(cup)[0], Caller()
    club.play_round(cup, clock)  # as far as the first deal
    club.play_hand(table)
    view = visitor.get(f"tables/{table.code}/")
    assert (view["table"]["status"], cards_in(view)) == ("veiled", set())
    assert visitor.rows(f"tables/{table.code}/hands/") == []
    assert visitor.refusal(f"tables/{table.code}/hands/1/record/", "get") == "not_found"
    assert visitor.get(f"tables/{table.code}/chat/")["hushed"]
    tables = visitor.rows(f"tournaments/{cup.pk}/rounds/1/tables/")
    assert {(p["net"], len(p["deals"])) for t in tables for p in t["placings"]} == {(0, 0)}


def test_only_its_code_leads_to_an_unlisted_table(clock):
    anna, boris, clara = club.members(3)
    table = club.casual_table([anna, boris], is_listed=False)
    club.wait_for_deadline(table, clock)
    club.play_hand(table)
    stranger, hands = Caller(clara), f"players/{anna.player_id}/hands/"
    practice = Caller(boris).post("practice/")["code"]
    for path in ("tables/", "club/", hands, f"players/{anna.player_id}/"):
        assert not re.search(f"{table.code}|{practice}", json.dumps(stranger.get(path)))
    assert [each["table"] for each in Caller(anna).rows(hands)] == [table.code]
    assert stranger.get(f"tables/{table.code}/")["you"] is None


def test_a_held_round_is_nowhere_even_for_its_players_and_the_organizer(organizer):
    people = club.members(2)
    cup = real_card_scenes.evening(people, previews_seating=True)
    at, match = f"tournaments/{cup.pk}/", Match.ever_drawn.get()
    for caller in map(Caller, (people[0], organizer)):
        assert caller.rows(f"{at}rounds/") == []
        assert caller.get(f"{at}entry/")["match_id"] is None
        assert caller.refusal(f"{at}rounds/1/tables/", "get") == "not_found"
        assert caller.refusal(f"matches/{match.pk}/", "get") == "not_found"


def test_before_the_first_result_the_standings_do_not_name_the_lot():
    cup = club.tournament_of(club.members(3))
    rows = Caller().get(f"tournaments/{cup.pk}/standings/")
    assert [(row["place"], row["ahead_on"]) for row in rows] == [(1, None), (2, None), (3, None)]
    assert not any(str(entry.lot) in json.dumps(rows) for entry in Entry.objects.all())


def test_a_player_does_not_hear_spectators():
    anna, boris, clara = club.members(3)
    chat = f"tables/{club.table_of([anna, boris]).code}/chat/"
    [line] = Caller(clara).post(chat, text="Lead the ace")["lines"]
    assert Caller(anna).get(chat)["lines"] == []
    assert Caller(anna).refusal(f"{chat}{line['id']}/report/") == "not_found"


def test_a_tournament_for_people_takes_no_bot_and_no_move_with_a_token(clock):
    cup = club.tournament_of(club.members(2))
    assert (
        Caller(club.program("Robbie")).refusal(f"tournaments/{cup.pk}/join/") == "programs_barred"
    )
    [table] = club.open_tables(club.start(cup, clock))
    while not (live := club.look(table)).to_move:
        club.wait_for_deadline(table, clock)
    move = {"id": "1", "version": live.table.version, "action": str(live.state.legal[0])}
    mover = Caller(live.to_move.player.member)
    assert mover.refusal(f"tables/{table.code}/move/", **move) == "programs_barred"
