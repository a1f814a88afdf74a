import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import membership, wallets
from accounts.models import Player
from games.house_bots import house_bots
from games.lifecycle import casual, practice
from games.models import Hand, Seat
from games.rules.cards import Call
from gorbclub.web.profiles import history as profile_chips
from gorbclub.web.profiles.chart import COLUMNS, Point, chart_of
from gorbclub.web.profiles.history import chips_over_time
from gorbclub.web.profiles.results import recent_hands, statistics_of
from tests.scenes import season_scenes
from tests.support import api, html
from tests.support.club import (
    casual_table,
    chips,
    look,
    member,
    members,
    play,
    play_hand,
    play_out,
    play_to_the_end,
    table_of,
    tournament_of,
    wait_for_deadline,
)
from tournaments.entries.registration import set_bots
from tournaments.models import Rating
from tournaments.results.standings import standings

pytestmark = pytest.mark.django_db

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC)


def page_of(client, person, **query):
    return client.get(person.player.get_absolute_url(), query)


def history(person):
    return [point.amount for point in chips_over_time(person.player)]


def one_casual_hand(people, clock, **policy):
    """Two players, so somebody wins. Returns the table, the winner and the loser."""
    clock.shift(60)
    table = casual_table(people, **policy)
    wait_for_deadline(table, clock)
    play_hand(table)
    clock.shift(60)
    winner = look(table).hand.result["winner"]
    return table, people[winner], people[1 - winner]


def test_members_and_bots_have_profiles_and_guests_do_not(client, organizer):
    [bot] = house_bots("greedy", 1)
    guest = membership.create_player("Guest 1", Player.Kind.GUEST)
    assert html.parse(page_of(client, organizer)).main.find(string="Organizer")
    bots_page = client.get(bot.get_absolute_url()).text
    assert html.parse(bots_page).main.find(class_="badge", string="Medium")
    assert not html.parse(bots_page).select("#chips, #rating, #honours")
    for pk in (guest.pk, 0, "9" * 30):
        assert client.get(f"/players/{pk}/").status_code == 404


def test_only_its_owner_is_offered_the_statement(client, organizer):
    anna = member("Anna")
    wallets.adjust(anna.player, -5, "broken cup", organizer, "token")
    assert "broken cup" not in page_of(client, anna).text
    for viewer, sees in ((organizer, False), (anna, True)):
        client.force_login(viewer)
        page = page_of(client, anna)
        assert "broken cup" not in page.text
        assert bool(html.parse(page).select("#chips a[href='/statement/']")) is sees


def test_a_profile_opens_with_trophies_rating_and_the_latest_places(client, clock):
    anna, *others = members(4)
    for place in (1, 1, 2, 3, 4, 1, 2, 4, 4, 3, 4):
        clock.shift(3600)
        cup = season_scenes.finished(*others[: place - 1], anna, *others[place - 1 :])
    cup.entries.filter(player=anna.player).update(place=3, is_disqualified=True)
    for number in (1, 2):
        honours = html.parse(page_of(client, anna, page=number)).select_one(".hero #honours")
        assert [html.words(each) for each in honours.select("[data-metal]")] == ["3", "2", "2"]
        assert [html.words(each) for each in honours.select(".medal")] == [*"33442"]
        assert str(Rating.objects.get(player=anna.player).number) in honours.dd.text
    figures = api.Caller().get(f"players/{anna.player_id}/")["statistics"]
    assert (figures["second_places"], figures["third_places"]) == (2, 2)


def test_statistics_agree_with_the_hands_and_leave_practice_out(clock):
    anna, boris = members(2)
    table = table_of([anna, boris], rotations=3)
    play(table, Call.CHANGE)
    play_out(table, clock)
    results = [hand.result for hand in table.hands.order_by("number")]
    play_out(practice.start(boris.player), clock)

    figures = statistics_of(boris.player)
    assert figures.hands == len(results)
    assert figures.hands_won == sum(result["winner"] == 1 for result in results)
    assert figures.tricks == sum(result["tricks"][1] for result in results)
    assert (figures.changes, figures.changes_won) == (1, results[0]["winner"] == 1)
    assert figures.casual_net == 0
    assert {hand.table for hand in recent_hands(boris.player, boris.player_id)} == {table}


def test_results_give_the_place_out_of_everybody_and_the_prize(clock, client):
    people = members(3)
    cup = tournament_of(people, round_count=1)
    play_to_the_end(cup, clock)
    tournament_of(people, name="Still to come")
    for row in standings(cup):
        response = client.get(row.entry.player.get_absolute_url(), {"page": "x"})
        [entry] = response.context["page"]
        assert f"{row.place} of 3" in response.text
        assert entry.prize == row.entry.prize
        figures = response.context["statistics"]
        assert (figures.tournaments, figures.tournaments_won) == (1, row.place == 1)


def test_an_unlisted_tables_code_shows_only_on_ones_own_profile(clock, client):
    anna, boris, clara = members(3)
    table, *_ = one_casual_hand([anna, boris], clock, is_listed=False)
    assert table.code not in page_of(client, anna).text
    client.force_login(clara)
    assert table.code not in page_of(client, anna).text
    client.force_login(anna)
    assert Hand.objects.get().get_absolute_url() in page_of(client, anna).text


def test_recent_hands_are_shown_ones_that_the_player_was_dealt_into(clock):
    anna, boris, clara = members(3)
    play_out(table_of([anna, boris], shown_up_to=0), clock)
    table = casual_table([anna, boris, clara])
    for _ in range(2):
        wait_for_deadline(table, clock)
        play_hand(table)
        casual.sit_out(table.pk, anna.player_id)
    wait_for_deadline(table, clock)

    def numbers(person):
        return [hand.number for hand in recent_hands(person.player, None)]

    assert (numbers(anna), numbers(boris)) == ([1], [2, 1])


def test_chips_at_a_casual_table_are_won_or_lost_only_on_leaving(clock):
    table, winner, loser = one_casual_hand(members(2), clock)
    casual.top_up(table.pk, loser.player_id)
    wallets.grant(loser.player, 7, "while seated")
    assert (chips(loser), history(loser)) == (897, [1000, 1007])
    assert statistics_of(loser.player).casual_net == 0

    for person in (winner, loser):
        casual.leave(table.pk, person.player_id)
    assert (history(winner), history(loser)) == ([1000, 1010], [1000, 1007, 997])
    assert [statistics_of(each.player).casual_net for each in (winner, loser)] == [10, -10]


def test_the_casual_net_counts_a_share_of_a_bank_that_nobody_won(clock):
    people = members(7)
    table = casual_table(people, chairs=7)
    wait_for_deadline(table, clock)
    play_hand(table)
    assert look(table).bank == 70
    for person in people:
        casual.leave(table.pk, person.player_id)
    assert [statistics_of(each.player).casual_net for each in people] == [0] * 7


def test_a_stack_lost_whole_shows_although_nothing_comes_back(clock):
    table, _, loser = one_casual_hand(members(2), clock, ante=100)
    casual.leave(table.pk, loser.player_id)
    left_at = Seat.objects.get(player=loser.player).left_at
    assert chips_over_time(loser.player)[1:] == [Point(left_at, 900)]


def test_a_long_history_is_cut_without_losing_what_is_at_a_table(clock, monkeypatch):
    monkeypatch.setattr(profile_chips, "MAX_TRANSFERS", 2)
    anna = member("Anna")
    casual_table([anna])
    for gift in range(3):
        wallets.grant(anna.player, 1, f"gift {gift}")
    assert history(anna) == [1002, 1003]


def test_one_transfer_draws_a_level_line():
    chart = chart_of([Point(NOON, 1000)], NOON)
    assert chart.line == "M0 0.0H100"
    assert [level.amount for level in chart.grid] == [0, 500, 1000]


def test_a_chart_of_many_changes_is_small_and_keeps_its_extremes():
    points = [Point(NOON + timedelta(hours=at), 1000 + at % 7) for at in range(10_000)]
    points[4321], points[7654] = points[4321]._replace(amount=0), points[7654]._replace(amount=2000)
    chart = chart_of(points, points[-1].at)
    heights = [float(y) for y in re.findall(r"V([\d.]+)", chart.line)]
    assert len(heights) <= 3 * COLUMNS
    assert (min(heights), max(heights), heights[-1]) == (0, 100, float(chart.latest.y))


def test_the_chart_is_valid_in_russian_and_says_what_it_shows(client):
    anna = member("Anna")
    wallets.grant(anna.player, 333, "gift")
    assert "Lowest 1,000, highest 1,333." in page_of(client, anna).text
    russian = client.get(anna.player.get_absolute_url(), HTTP_ACCEPT_LANGUAGE="ru").text
    assert re.fullmatch(r"\d+\.\d%", html.parse(russian).select_one("main circle")["cy"])


def test_a_profile_takes_no_more_queries_for_a_longer_record(clock, client):
    people = members(2)
    client.force_login(people[0])
    client.get("/")
    counts = set()
    for _ in range(2):
        play_to_the_end(tournament_of(people, round_count=1), clock)
        table, *_ = one_casual_hand(people, clock)
        for person in people:
            casual.leave(table.pk, person.player_id)
        with CaptureQueriesContext(connection) as queries:
            page_of(client, people[0])
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_gorb_counts_for_its_holder_alone():
    people = members(7)
    winner = look(table_of(people, deal_series="0008")).hand.result["winner"]
    assert [statistics_of(each.player).gorbs for each in people] == [
        chair == winner for chair in range(7)
    ]


def test_a_result_among_bots_also_gives_the_place_that_a_season_counts(clock, client):
    cup = tournament_of(members(2), round_count=1)
    set_bots(cup.pk, "greedy", 2)
    play_to_the_end(cup, clock)
    people = [row for row in standings(cup) if not row.entry.player.is_house_bot]
    for place, row in enumerate(people, 1):
        page = client.get(row.entry.player.get_absolute_url()).text
        assert f"{row.place} of 4" in page
        assert f"Without bots, for the season: {place} of 2" in page
