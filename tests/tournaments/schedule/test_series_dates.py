"""The desk says which date of a series it means."""

from datetime import timedelta

import pytest

from accounts.models import AuditEntry
from tests.support.club import members, tournament_of
from tests.support.desk import ADMIN
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.schedule import recurring, scheduling

pytestmark = pytest.mark.usefixtures("db", "clock")  # 1 March 2030

WEEK = timedelta(days=7)


@pytest.fixture
def series():
    return recurring.make_recurring(tournament_of([]).pk, "weekly")


def scheduled(series):
    return list(series.events.order_by("starts_at"))


def test_the_next_date_is_never_a_cancelled_one(desk, organizer, series):
    for tournament, following in zip(scheduled(series), ("8 March", "15 March"), strict=True):
        organizer_actions.cancel(tournament.pk, "Snow", organizer)
        assert f">{following} 2030" in desk.get("/admin/tournaments/series/").text


def test_it_follows_a_tournament_that_was_moved_or_started_early(organizer, series):
    first, second = scheduled(series)
    scheduling.amend(first.pk, {"starts_at": first.starts_at + WEEK / 7})
    assert series.next_start() == first.starts_at + WEEK / 7
    registration.set_bots(first.pk, "greedy", 2)
    organizer_actions.start(first.pk, organizer)
    assert series.next_start() == second.starts_at


def test_a_stopped_series_has_only_the_tournaments_that_somebody_had_joined(organizer, series):
    _, joined = scheduled(series)
    registration.join(joined.pk, members(1)[0].player)
    recurring.stop(series.pk, organizer)
    series.refresh_from_db()
    assert series.next_start() == joined.starts_at
    organizer_actions.cancel(joined.pk, "Snow", organizer)
    assert series.next_start() is None


@pytest.mark.parametrize("page", ["cancel", "start", "bots", "control/postpone"])
def test_a_confirmation_names_the_date(desk, series, page):
    _, second = scheduled(series)
    assert "<h2>Friday Cup, 8 March</h2>" in desk.get(f"{ADMIN}/{second.pk}/{page}/").text


def test_so_does_the_audit_log(organizer, series):
    organizer_actions.cancel(scheduled(series)[1].pk, "Snow", organizer)
    assert AuditEntry.objects.get().detail == "Friday Cup, 8 March"
