from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from gorbclub.desk.check_in import arrivals
from tests.support.club import fresh, member, tournament_of
from tests.support.racing import COMMITTING, at_once, cut_in
from tournaments.schedule import recurring

pytestmark = pytest.mark.usefixtures("committing")


def test_two_sweeps_and_an_organizer_at_once_make_one_event_for_each_date(clock, organizer):
    first = tournament_of([], starts_at=timezone.now() + timedelta(hours=1))
    series = recurring.make_recurring(first.pk, "daily")
    clock.move_to(first.starts_at)
    sweep = partial(recurring.extend_series, series.pk)
    assert at_once(sweep, sweep, partial(recurring.amend, series.pk, {"ante": 20}, organizer)) == []
    events = series.events.order_by("starts_at")
    assert [(each.series_date.day, each.ante) for each in events] == [(1, 10), (2, 20), (3, 20)]


def test_changing_a_series_does_not_deadlock_with_the_door_of_its_event(organizer):
    first = tournament_of([], check_in_minutes=15)
    series = recurring.make_recurring(first.pk, "daily")
    admit = partial(arrivals.admit, first.pk, member("Anna"), organizer)
    amend = partial(recurring.amend, series.pk, {"ante": 20}, organizer)
    assert cut_in(admit, amend, before=COMMITTING) == []
    assert (fresh(first).ante, first.entries.count()) == (20, 1)
