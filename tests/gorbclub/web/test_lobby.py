from collections import Counter

import pytest

from accounts import wallets
from accounts.models import Club
from core.sockets import presence
from games import current_seats
from gorbclub.desk.members import name_changes
from tests.scenes import season_scenes
from tests.support import html
from tests.support.club import (
    casual_table,
    chips,
    member,
    members,
    open_tables,
    play_round,
    play_to_the_end,
    start,
    tournament_of,
)
from tests.support.table_pages import details
from tournaments import organizer_actions

pytestmark = pytest.mark.django_db


def lose(person, amount, organizer):
    wallets.adjust(person.player, -amount, "Lost", organizer, token=str(chips(person)))


def test_a_broke_member_is_topped_up_by_so_much_a_day_by_the_clubs_clock(clock, client, organizer):
    Club.objects.update(time_zone="Asia/Yekaterinburg")  # where it is 23:00
    anna = member("Anna")
    client.force_login(anna)
    lose(anna, 970, organizer)
    assert "has added 70 chips" in client.get("/").text
    lose(anna, 100, organizer)
    client.get("/")
    assert chips(anna) == 30  # what was left of the day's hundred
    lose(anna, 29, organizer)
    client.get("/")
    assert chips(anna) == 1
    clock.shift(3600)
    client.get("/")
    assert chips(anna) == 100


def test_chips_parked_at_a_table_or_in_an_entry_earn_no_top_up(client):
    anna, boris = members(2)
    casual_table([anna], buy_in=1000)
    tournament_of([boris], buy_in=1000)
    for person in (anna, boris):
        client.force_login(person)
        client.get("/")
        assert chips(person) == 0


def test_the_lobby_shows_my_table_my_entries_and_open_tables(client):
    anna = member("Anna")
    table = casual_table([anna])
    tournament_of([anna])
    assert "1 of 4 seats" in client.get("/").text
    client.force_login(anna)
    page = client.get("/").text
    assert "You are in" in page
    links = html.parse(page).find_all("a", href=table.get_absolute_url())
    assert any(html.words(link).startswith("You have a seat") for link in links)


def test_a_members_only_club_shows_a_visitor_nothing_but_the_way_in(clock, client):
    anna, boris = members(2)
    cup = start(tournament_of([anna, boris]), clock)
    table = anna.player.seats.get().table.get_absolute_url()
    Club.objects.update(members_only=True)
    pages = ["/", "/rules/", "/watch/", cup.get_absolute_url(), table, f"{table}hands/"]
    pages.append(anna.player.get_absolute_url())
    for path in pages:
        assert client.get(path).url == f"/accounts/login/?next={path}"
    assert client.post("/practice/").url.startswith("/accounts/login/")
    assert client.get("/api/v1/tournaments/").json()["code"] == "members_only"
    assert "for members only" in client.get("/accounts/login/").text
    client.force_login(anna)
    assert {client.get(path).status_code for path in [*pages, "/api/v1/tournaments/"]} == {200}


def test_a_player_at_a_casual_table_is_warned_of_their_tournament_and_told_what_happened(clock):
    anna, boris, clara = members(3)
    cup, table = tournament_of([anna, clara]), casual_table([anna, boris])
    warning = details(table, anna)["heads_up"]
    assert (warning["from_ms"], warning["until_ms"]) == (3_420_000, 3_600_000)
    start(cup, clock)
    [match] = open_tables(cup)
    assert "goes back to your wallet" in details(match, anna)["heads_up"]["text"]
    assert details(match, clara)["heads_up"] is None


def test_the_lobbys_lists_are_shared_and_follow_a_new_name(client, organizer):
    anna, boris = members(2)
    casual_table([anna])
    presence.report({current_seats.MEMBERS_TOPIC: Counter([boris.player_id])})
    client.force_login(organizer)
    assert "Ольга" in html.words(html.parse(client.get("/")).select_one("#here"))
    client.logout()
    again = client.get("/")
    assert "site/lobby_table.html" not in [each.name for each in again.templates]
    assert [name in again.text for name in ("Anna", "Борис", "Ольга")] == [True, True, False]
    name_changes.rename(boris, organizer, name="Renamed")
    assert "Renamed" in client.get("/").text


def test_a_result_in_a_running_event_sends_no_lobby_to_fetch_itself(client, clock):
    cup = start(tournament_of(members(4)), clock)
    before = client.get("/").context["version"]
    play_round(cup, clock)
    assert client.get("/").context["version"] == before
    play_to_the_end(cup, clock)
    assert client.get("/").context["version"] != before


def test_the_lobby_names_the_latest_winner(client):
    anna, boris = members(2)
    season_scenes.finished(boris, anna)
    past = html.parse(client.get("/")).select_one("#past")
    assert (boris.username in past.text, anna.username in past.text) == (True, False)
    assert past.img["src"] == boris.player.avatar_url


def test_the_welcome_has_one_next_step_and_two_other_ways(client):
    def actions():
        welcome = html.parse(client.get("/")).select_one(".welcome")
        assert welcome.select(".primary") == welcome.select("a, button")[:1]
        return [html.words(each) for each in welcome.select("a, button")]

    assert actions() == ["Learn by playing", "Play against bots", "Join the club"]
    client.force_login(anna := member("Anna"))
    assert actions() == ["Learn by playing", "Play now", "Play against bots"]
    casual_table([anna])
    assert actions() == ["Play now", "Play against bots", "Open a table"]


def test_an_events_card_shows_its_first_entrants_and_its_prize_pool(client):
    people = members(4)
    tournament_of(people, buy_in=100, added_prize=50)
    tournament_of([], name="Empty", buy_in=100)
    for path in ("/", "/tournaments/"):
        cup, empty = html.parse(client.get(path)).select(".tile .field")
        faces = [face["src"] for face in cup.select("img")]
        assert faces == [each.player.avatar_url for each in people[:3]]
        assert html.words(cup) == "4 players Prize pool 450"
        assert html.words(empty) == "0 players"


def test_a_cancelled_event_is_not_among_the_winners(client, organizer):
    organizer_actions.cancel(tournament_of(members(2)).pk, "No room", organizer)
    assert html.parse(client.get("/")).select("#past .tile") == []
