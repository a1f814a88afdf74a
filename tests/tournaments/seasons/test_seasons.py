from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import AuditEntry, Club
from core.errors import Refusal
from games.house_bots import house_bots
from tests.scenes.season_scenes import finished, written_down
from tests.support import html
from tests.support.club import fresh, members, tournament_of
from tournaments.formats.season import Row
from tournaments.models import Entry, Season
from tournaments.organizer_actions import cancel
from tournaments.seasons import services, views
from tournaments.seasons.leaderboards import OpenLeaderboard, current_season, leaderboard_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]  # 1 March 2030

DESK = "/admin/tournaments/season/"
MARCH = {"name": "March", "first_day": date(2030, 3, 1), "last_day": date(2030, 3, 31)}


def season_of(**fields):
    return Season.objects.create(**MARCH | fields)


def points_in(season):
    return [(row.player, row.points) for row in leaderboard_of(fresh(season))]


def test_the_field_is_the_members_who_came():
    anna, boris, clara, dima = members(4)
    bot, other_bot = house_bots("greedy", 2)
    finished(bot, anna, other_bot, boris, clara, dima, absent=[dima])
    finished(dima, bot)
    assert points_in(season_of()) == [
        (anna.player_id, 1),
        (boris.player_id, Fraction(1, 2)),
        (clara.player_id, 0),
    ]


def test_friendly_cancelled_and_unfinished_tournaments_do_not_count(organizer):
    people = members(2)
    finished(*people, counts_for_season=False)
    cancel(written_down([people]).pk, "Fire drill", organizer)
    written_down([people])
    assert points_in(season_of()) == []


def test_a_tournament_belongs_to_the_day_of_its_start_by_the_clubs_clock():
    people = members(2)
    Club.objects.update(time_zone="Europe/Berlin")  # whose clocks go forward on 31 March
    edges = [datetime(2030, 2, 28, 23, tzinfo=UTC), datetime(2030, 3, 31, 22, tzinfo=UTC)]
    times = [edge - timedelta(seconds=early) for edge in edges for early in (1, 0)]
    cups = [finished(*people, starts_at=at).pk for at in times]
    assert [finish.tournament for finish in leaderboard_of(season_of())[0].finishes] == cups[1:3]


def test_an_organizer_sets_up_a_season_and_the_next_follows_on(desk):
    assert "Set up a season" in desk.get("/seasons/").text
    desk.post(f"{DESK}add/", MARCH | {"best_of": 3})
    assert AuditEntry.objects.get().detail == "March: 2030-03-01 – 2030-03-31, 3"
    assert "The best 3 results count" in desk.get("/seasons/").text
    assert 'value="2030-04-01"' in desk.get(f"{DESK}add/", HTTP_ACCEPT_LANGUAGE="ru").text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"first_day": "2030-03-31"}, "overlap the season “March”"),
        ({"first_day": "2030-01-01"}, "overlap the season “March”"),
        ({"first_day": "2030-05-01"}, "comes before the first"),
        ({"last_day": "9999-12-31"}, "2199"),
        ({"last_day": "soon"}, "Enter a valid date"),
        ({"best_of": 0}, "greater than or equal to 1"),
    ],
)
def test_a_season_that_cannot_work_is_refused_with_the_reason(fields, reason, desk):
    season_of()
    april = {"name": "April", "first_day": "2030-04-01", "last_day": "2030-04-30"}
    assert reason in desk.post(f"{DESK}add/", april | fields).text
    assert Season.objects.count() == 1


def test_a_season_cannot_be_closed_while_a_tournament_is_playing_or_to_come(desk, organizer):
    season, people = season_of(), members(2)
    tournament_of([], name="Friendly", counts_for_season=False)
    tournament_of([], name="Next week", starts_at=datetime(2030, 3, 8, 19, tzinfo=UTC))
    for cup in (written_down([people], name="Playing"), tournament_of([], name="To come")):
        assert f"“{cup.name}” counts for this season" in desk.post(f"{DESK}{season.pk}/close/").text
        cancel(cup.pk, "Fire drill", organizer)
    assert "today becomes its last day" in desk.get(f"{DESK}{season.pk}/close/").text
    assert fresh(season).closed_at is None
    desk.post(f"{DESK}{season.pk}/close/")
    assert fresh(season).last_day == date(2030, 3, 1)
    assert AuditEntry.objects.get(action="season_closed").organizer == organizer


def test_a_season_cannot_be_closed_before_it_begins(organizer):
    with pytest.raises(Refusal, match="not_begun"):
        services.close(season_of(first_day=date(2030, 3, 2)).pk, organizer)


def test_nothing_changes_a_closed_season(desk, organizer):
    season, (anna, boris, clara, dima) = season_of(best_of=1), members(4)
    for order in ([anna, boris, clara, dima], [boris, anna, dima, clara], [anna, boris]):
        finished(*order)
    table = leaderboard_of(season)
    services.close(season.pk, organizer)

    finished(dima, anna)
    Entry.objects.update(took_part=False)
    assert desk.post(f"{DESK}{season.pk}/change/", MARCH).status_code == 403
    with pytest.raises(Refusal, match="season_closed"):
        services.save(season, organizer)  # from a form that was open at the time
    for action in (services.close, services.delete):
        with pytest.raises(Refusal, match="season_closed"):
            action(season.pk, organizer)
    final = leaderboard_of(fresh(season))
    assert (tuple(final), final.tournaments) == (table, 3)
    assert (len(final), final[1], final[1:3]) == (4, table[1], list(table[1:3]))
    for player in (anna.player_id, dima.player_id, organizer.player_id):
        assert final.index_of(player) == table.index_of(player)


@pytest.mark.usefixtures("committing")
@pytest.mark.parametrize("another_finishes", [False, True])
def test_a_closing_seasons_table_is_worked_out_with_no_lock_and_again_if_it_changes(
    organizer, monkeypatch, another_finishes
):
    season, (anna, boris, clara) = season_of(), members(3)
    finished(anna, boris)
    locked = []

    def noted(season):
        locked.append(connection.in_atomic_block)
        table = leaderboard_of(season)
        if another_finishes and len(locked) == 1:
            finished(clara, anna)
        return table

    monkeypatch.setattr(services.leaderboards, "leaderboard_of", noted)
    services.close(season.pk, organizer)
    assert locked == [False, True][: 1 + another_finishes]
    assert len(leaderboard_of(fresh(season))) == 2 + another_finishes


def test_an_open_season_can_be_deleted(desk):
    desk.post(f"{DESK}{season_of().pk}/remove/")
    assert not Season.objects.exists()
    assert AuditEntry.objects.get().action == "season_deleted"


def test_the_current_season_is_the_latest_begun_or_else_the_next():
    season_of(first_day=date(2030, 5, 1), last_day=date(2030, 5, 31))
    april = season_of(first_day=date(2030, 4, 1), last_day=date(2030, 4, 30))
    assert current_season() == april
    winter = season_of(first_day=date(2030, 1, 1), last_day=date(2030, 2, 1))
    assert current_season() == winter


def test_the_leaderboard_strikes_out_dropped_results_and_explains_ties(client):
    assert "An organizer can set one up" in client.get("/seasons/").text
    season_of(best_of=1, name="<b>March</b>")
    anna, boris, clara, dima = members(4)
    for order in ([anna, boris, clara, dima], [boris, anna, dima, clara], [anna, boris]):
        finished(*order)
    text = client.get("/seasons/").text
    assert "Above the next player on wins: 2 to 1." in text
    page = html.parse(text)
    assert len(page.find_all(string="=3")) == text.count("A shared place") == 2
    assert "0.67 (dropped)" in map(html.words, page.select("s"))
    assert "<b>March" not in text
    assert [client.get(f"/seasons/{pk}/").status_code for pk in (0, "9" * 30)] == [404, 404]


def test_points_that_only_look_equal_are_explained_even_at_the_foot_of_a_page(client, monkeypatch):
    monkeypatch.setattr(views, "PER_PAGE", 1)
    rows = [Row(p.player_id, n, Fraction(1, 200 + n), []) for n, p in enumerate(members(2), 1)]
    monkeypatch.setattr(views, "leaderboard_of", lambda season: OpenLeaderboard(rows))
    season_of()
    pages = [client.get("/seasons/", {"page": number}).text for number in (1, 2)]
    assert ["before rounding" in page for page in pages] == [True, False]


def test_a_profile_shows_the_current_season_and_closed_ones(client, organizer):
    anna, boris = members(2)
    winter = season_of(name="Winter", first_day=date(2030, 1, 1), last_day=date(2030, 2, 28))
    finished(anna, boris, starts_at=datetime(2030, 1, 5, tzinfo=UTC))
    services.close(winter.pk, organizer)
    season_of()
    finished(boris, anna)
    seasons = client.get(anna.player.get_absolute_url()).context["seasons"]
    assert [(season.name, row.place) for season, row in seasons] == [("March", 2), ("Winter", 1)]
    assert winter.get_absolute_url() in client.get("/seasons/").text


def test_pages_take_no_more_queries_for_more_members_and_tournaments(client, organizer):
    season, people, counts = season_of(), members(7), set()
    client.force_login(people[0])
    for size in (2, 7):
        for _ in range(size):
            finished(*people[:size])
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            for path in ("/seasons/", "/ratings/", people[0].player.get_absolute_url()):
                client.get(path)
        counts.add(len(queries))
    assert len(counts) == 1
    services.close(season.pk, organizer)
    with CaptureQueriesContext(connection) as queries:
        assert len(leaderboard_of(fresh(season))) == 7
    assert len(queries) == 2


def test_a_season_of_one_day_gives_one_date(client):
    season_of(first_day=date(2030, 3, 1), last_day=date(2030, 3, 1))
    assert "1 March 2030" in map(html.words, html.parse(client.get("/seasons/")).select("span"))
