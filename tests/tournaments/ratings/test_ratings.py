from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from accounts.models import AuditEntry, Member
from games.house_bots import house_bots
from games.lifecycle import practice
from gorbclub.ops import verification
from tests.scenes.season_scenes import finish, finished, written_down
from tests.support import html
from tests.support.club import (
    casual_table,
    member,
    members,
    play_out,
    play_to_the_end,
    tournament_of,
)
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.formats import FORMATS
from tournaments.models import Rating, RatingChange
from tournaments.ratings import update, views
from tournaments.results import snapshots

pytestmark = pytest.mark.django_db

REBUILD = "/admin/tournaments/rating/rebuild/"


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Rating, RatingChange)]


def numbers(*people):
    return [Rating.objects.get(player=each.player).number for each in people]


@pytest.mark.parametrize("key", FORMATS)
def test_every_format_rates_its_members_and_not_its_bots(key, clock):
    people = members(4)
    cup = tournament_of(people, format=key, round_count=1, table_size=3, advancing=1)
    registration.set_bots(cup.pk, "greedy", 1)
    play_to_the_end(cup, clock)
    rated = set(Rating.objects.values_list("player", flat=True))
    assert rated
    assert rated <= {each.player_id for each in people}
    assert list(verification.problems()) == []


def test_the_winner_gains_what_the_loser_drops_and_the_absent_are_left_alone():
    anna, boris, clara = members(3)
    finished(*house_bots("greedy", 1), anna, boris, clara, absent=[clara])
    assert numbers(anna, boris) == [1504, 1496]
    assert Rating.objects.count() == 2


def test_unrated_cancelled_casual_and_practice_games_do_not_count(clock, organizer):
    people = members(2)
    finished(*people, is_rated=False)
    organizer_actions.cancel(written_down([people]).pk, "Fire drill", organizer)
    play_out(casual_table(people, rotations=1), clock)
    play_out(practice.start(people[0].player), clock)
    assert stored() == [[], []]
    update.rebuild(organizer)
    assert stored() == [[], []]


def test_a_rebuild_gives_exactly_what_each_tournament_added(clock, desk):
    people, rng = members(7), Random(1)
    cups = []
    for _ in range(6):
        orders = [rng.sample(people, 6) for _ in range(3)]
        cups.append(written_down(*[[order[:3], order[3:]] for order in orders]))
    for cup in rng.sample(cups, 6):
        clock.shift(60)
        finish(cup)
    incremental = stored()
    Rating.objects.update(mu=9)
    RatingChange.objects.first().delete()

    assert "Rebuild from results" in desk.get(REBUILD).text
    assert stored() != incremental
    assert "Last rebuilt" in desk.post(REBUILD, follow=True).text
    assert stored() == incremental
    assert AuditEntry.objects.filter(action="ratings").count() == 1


def test_only_an_organizer_can_rebuild(client):
    client.force_login(member("Anna"))
    client.post(REBUILD)
    assert not AuditEntry.objects.exists()


@pytest.mark.parametrize("seconds", [0, -5])
def test_a_tournament_that_ends_out_of_turn_is_rated_in_its_turn(seconds, clock):
    anna, boris = members(2)
    first, second = written_down([[anna, boris]]), written_down([[boris, anna]])
    finish(second)
    clock.shift(seconds)
    finish(first)
    assert first.entries.get(player=anna.player).rating_change.mu_before == 1500
    assert list(verification.problems()) == []


def test_a_rebuild_takes_in_a_tournament_that_finishes_while_it_works(monkeypatch, organizer):
    people = members(2)
    late, recomputed = [written_down([people])], update.recomputed

    def slowly():
        rows = recomputed()
        if late:
            finish(late.pop())
        return rows

    monkeypatch.setattr(update, "recomputed", slowly)
    update.rebuild(organizer)
    assert numbers(*people) == [1504, 1496]


def test_verify_finds_a_rating_that_is_wrong_missing_or_unearned():
    anna, boris, clara = members(3)
    entry = finished(anna, boris).entries.get(player=anna.player)
    Rating.objects.filter(player=anna.player).update(mu=F("mu") + 0.01)
    Rating.objects.filter(player=boris.player).update(player=clara.player)
    RatingChange.objects.filter(entry=entry).update(mu_before=1400)
    assert [problem.partition(":")[0] for problem in verification.problems()] == [
        *[f"player {each.player_id}" for each in (anna, boris, clara)],
        f"entry {entry.pk}",
    ]


def test_rating_a_larger_tournament_takes_no_more_queries():
    people, counts = members(7), set()
    finished(*people[:2])
    for rounds in ([[people[:2]]], [[people[:3], people[3:]]] * 4):
        cup = finish(written_down(*rounds, is_rated=False))
        cup.is_rated = True
        with CaptureQueriesContext(connection) as queries:
            update.rate(cup)
        counts.add(len(queries))
    assert len(counts) == 1


def test_seeds_go_by_rating_with_newcomers_at_the_start_and_then_by_lot(django_assert_num_queries):
    people = anna, boris, clara, dima = members(4)
    finished(boris, anna)
    cup = tournament_of(people)
    cup.entries.filter(player=clara.player).update(lot=0)
    with django_assert_num_queries(1):
        seeds = [entry.player for entry in snapshots.in_seed_order(cup)]
    assert [hasattr(player, "rating") for player in seeds] == [True, False, False, True]
    assert seeds == [each.player for each in (boris, dima, clara, anna)]


def test_the_list_is_paged_finds_the_viewer_and_leaves_out_the_suspended(client, monkeypatch):
    assert "Ratings begin with" in client.get("/ratings/").text
    monkeypatch.setattr(views, "PER_PAGE", 2)
    people = members(4)
    finished(*people)
    Member.objects.filter(pk=people[0].pk).update(is_active=False)
    client.force_login(people[3])
    first = client.get("/ratings/", {"page": "x"})
    assert [rating.player.name for _, rating in first.context["rows"]] == ["Борис", "Clara"]
    own_place = html.parse(first).find("a", string="Your place: 3")
    assert own_place["href"] == f"?page=2#player-{people[3].player_id}"
    assert first.text.count("(provisional)") == 2
    assert client.get("/ratings/", {"page": 2}).context["rows"][0][0] == 3


def test_a_profile_charts_the_rating_and_its_changes_add_up(client, clock):
    anna, boris, clara = members(3)
    for order in ([anna, boris, clara], [boris, anna], [anna, clara]):
        clock.shift(3600)
        finished(*order)
    finished(anna, boris, is_rated=False)
    response = client.get(anna.player.get_absolute_url())
    unrated, *rated = response.context["page"]
    [now] = numbers(anna)
    assert not hasattr(unrated, "rating_change")
    assert 1500 + sum(entry.rating_change.gain for entry in rated) == now
    assert f"Rating: 1500 on 1 March 2030, and {now} now." in response.text
    assert "+9" in map(html.words, html.parse(response).select("span.gain"))


@pytest.mark.parametrize("error", [0, 4.6], ids=["the pinned library", "another version"])
def test_an_upgrade_leaves_the_ratings_that_the_results_give_whatever_computed_them(error):
    finished(*members(3))
    right = stored()
    for model in (Rating, RatingChange):
        model.objects.update(mu=F("mu") - error)
    migration = import_module("tournaments.migrations.0004_rebuild_ratings")
    migration.ask_for_a_rebuild(apps, SimpleNamespace(connection=connection))
    call_command("migrate", verbosity=0)
    assert (stored(), list(verification.problems())) == (right, [])

    Rating.objects.update(mu=2000)
    call_command("migrate", verbosity=0)
    assert list(verification.problems()), "only that one upgrade may hide a difference"
