"""The API's list of tournaments, one tournament, and its standings."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from core.api.pagination import Pagination
from tests.scenes.event_scenes import begin, decide_round
from tests.support import club
from tests.support.api import V1, Caller
from tests.support.club import members, tournament_of
from tournaments import organizer_actions
from tournaments.entries import registration

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def anna():
    return Caller(club.member("Anna"))


def test_somebody_who_has_retired_has_still_entered():
    anna, *_ = people = members(3)
    cup, caller = begin(tournament_of(people)), Caller(anna)
    registration.retire(cup.pk, anna.player)
    at = f"tournaments/{cup.pk}/"
    assert (caller.get(at)["entered"], caller.get(f"{at}entry/")["entered"]) == (True, True)


def test_the_prizes_of_a_finished_tournament_are_those_paid(client):
    cup = begin(tournament_of(members(5), prize_table="growing", round_count=1))
    path = f"/api/v1/tournaments/{cup.pk}/"
    assert client.get(path).json()["prizes"] == [334, 166]
    decide_round(cup, absent=["Eva"])
    paid = cup.entries.exclude(prize=0).values_list("prize", flat=True)
    assert client.get(path).json()["prizes"] == list(paid) == [500]


def test_a_cancelled_tournament_has_no_pool(client, organizer):
    cup = tournament_of(members(2), added_prize=50)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    shown = client.get(f"/api/v1/tournaments/{cup.pk}/").json()
    assert (shown["pool"], shown["prizes"]) == (0, [])


def test_tournaments_are_filtered_ordered_and_paged(anna):
    soon, week = timezone.now() + timedelta(hours=1), timedelta(days=7)
    tournament_of([anna.member], name="Кубок", starts_at=soon)
    tournament_of([], name="Bots", programs_allowed=True, starts_at=soon + week)
    tournament_of([], name="Duel", format="knockout", starts_at=soon + 2 * week)
    for query, names in {
        "": "Duel Bots Кубок",
        "order=starts_at&page_size=2&page=2": "Duel",
        "entered=true": "Кубок",
        "name=куб": "Кубок",
        "programs_allowed=true&status=scheduled&status=running": "Bots",
        "format=knockout": "Duel",
        "programs_allowed=false": "Duel Кубок",
        "status=finished": "",
        f"since={soon + week / 2:%Y-%m-%d}&before={soon + 1.5 * week:%Y-%m-%d}": "Bots",
    }.items():
        assert [each["name"] for each in anna.rows(f"tournaments/?{query}")] == names.split()
    assert anna.get("tournaments/?page_size=2")["next"].endswith("page=2&page_size=2")
    assert anna.refusal("tournaments/?page=2", "get") == "not_found"


@pytest.mark.parametrize("hours", [3, 17, -23])
def test_a_moment_is_the_same_with_any_offset(anna, hours):
    start = tournament_of([]).starts_at
    there = quote(start.astimezone(timezone.get_fixed_timezone(hours * 60)).isoformat())
    assert len(anna.rows(f"tournaments/?since={there}")) == 1
    assert anna.rows(f"tournaments/?before={there}") == []


def test_standings_are_a_plain_list_of_everybody_unless_a_part_is_asked_for(anna, monkeypatch):
    monkeypatch.setattr(Pagination, "page_size", 2)
    people = [club.member(name) for name in ("Boris", "Clara", "Dima")]
    at = f"tournaments/{tournament_of(people).pk}/standings/"
    everybody, first = anna.get(at), anna.ask("get", f"{at}?page=1")
    assert [row["place"] for row in everybody] == [1, 2, 3]
    assert (first.json(), first["X-Total-Count"]) == (everybody[:2], "3")
    assert first["Link"] == f'<http://testserver{V1}{at}?page=2>; rel="next"'
    last = anna.ask("get", f"{at}?page=2")
    assert (last.json(), "Link" in last) == (everybody[2:], False)
    assert anna.get(f"{at}?page_size=1") == everybody[:1]
    assert anna.get(f"{at}?player_id={everybody[2]['player_id']}") == everybody[2:]
    assert anna.get(f"{at}?player_id={anna.member.player_id}") == []
    assert anna.refusal(f"{at}?player_id=me", "get") == "invalid"


def test_the_api_lists_tournaments_and_refuses_with_a_code(clock, client):
    cup = club.start(tournament_of(members(2)), clock)
    [listed] = client.get("/api/v1/tournaments/").json()["results"]
    assert (listed["id"], listed["status"], listed["entrants"]) == (cup.pk, "running", 2)
    for missing in ("999", "x", "9" * 30):
        response = client.get(f"/api/v1/tournaments/{missing}/standings/")
        assert (response.status_code, response.json()["code"]) == (404, "not_found")
    assert client.get("/api/v1/nothing/").json()["code"] == "not_found"
    assert client.post("/api/v1/tournaments/").json()["code"] == "method_not_allowed"
