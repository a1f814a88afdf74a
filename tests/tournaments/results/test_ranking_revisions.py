"""A tournament that ended under 1.0.0 keeps its places and prizes under a later ranking."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tests.scenes.event_scenes import begin, decide_round, end_the_break, seeded
from tests.support.club import chips, fresh, members, rule
from tournaments import verification
from tournaments.entries import registration
from tournaments.models import Match, Tournament
from tournaments.results.standings import standings

pytestmark = pytest.mark.usefixtures("db", "clock")


def knockout_with_an_absent_reserve(people, **settings):
    """Anna retires before the final, and whoever is called up instead makes no move."""
    cup = seeded(people, format="knockout", table_size=2, prize_shares="50, 30, 20", **settings)
    decide_round(begin(cup))
    registration.retire(cup.pk, people[0].player)
    decide_round(end_the_break(cup), absent=["Clara", "Дима"])
    return fresh(cup), Match.objects.get(round__tournament=cup, round__number=2)


def results(cup):
    return [(row.entry.player.name, row.entry.prize) for row in standings(fresh(cup))]


def upgrade():
    """The migration's own step, on rows that have just been given the new column."""
    Tournament.objects.update(ranking_revision=2)
    migration = import_module("tournaments.migrations.0003_ranking_revision")
    migration.keep_the_places_of_those_that_have_ended(apps, SimpleNamespace(connection=connection))


def test_the_winner_of_a_semifinal_is_paid_above_a_reserve_who_never_played(client):
    cup, _ = knockout_with_an_absent_reserve(members(4))
    assert results(cup)[:2] == [("Борис", 200), ("Anna", 120)]
    reached = [row.stage for row in client.get(cup.get_absolute_url()).context["rows"]]
    assert reached == ["Winner", "Semi-finals", "Semi-finals", "Semi-finals"]


def test_one_that_had_ended_keeps_its_places_and_a_ruling_changes_only_its_own(client, organizer):
    people = members(4)
    cup, final = knockout_with_an_absent_reserve(people, ranking_revision=1)
    reserve, as_paid = final.placings.get(absent=True).player.name, results(cup)
    assert as_paid[:3] == [("Борис", 200), (reserve, 120), ("Anna", 80)]
    to_come, wallets = seeded([]), [chips(each) for each in people]

    upgrade()
    assert (results(cup), list(verification.problems())) == (as_paid, [])
    listed = client.get(f"/api/v1/tournaments/{cup.pk}/standings/").json()
    assert [(row["player"], row["prize"]) for row in listed] == as_paid
    assert fresh(to_come).ranking_revision == 2

    rule(organizer, cup, "disqualification", entry=cup.entries.get(place=4))
    assert (results(cup), [chips(each) for each in people]) == (as_paid, wallets)
    assert list(verification.problems()) == []
