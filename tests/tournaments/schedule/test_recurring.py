from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import IntegrityError
from django.utils import timezone

from accounts.models import AuditEntry, Club
from gorbclub.ops.deadlines import sweep
from tests.support.club import fresh, members, tournament_of
from tests.support.desk import ADMIN, add, save
from tournaments import organizer_actions, tasks
from tournaments.entries import registration
from tournaments.models import Series, Tournament
from tournaments.schedule import recurring, scheduling

pytestmark = pytest.mark.django_db

BERLIN = "Europe/Berlin"


def move_club_to(zone):
    club = Club.get()
    club.time_zone = zone
    club.save()


def series_of(repeat, first="2030-03-08T19:00", zone=BERLIN, last_date=None, **settings):
    move_club_to(zone)
    start = datetime.fromisoformat(first).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    first = tournament_of([], starts_at=start, **settings)
    return recurring.make_recurring(first.pk, repeat, last_date)


def scheduled(series):
    return list(series.events.order_by("starts_at", "pk"))


def starts(series):
    """The start times of the tournaments that are not cancelled, in the club's time zone."""
    zone = ZoneInfo(Club.get().time_zone)
    kept = [tournament for tournament in scheduled(series) if not tournament.ended_at]
    return [f"{tournament.starts_at.astimezone(zone):%m-%d %H:%M}" for tournament in kept]


def go_on(series, clock, times):
    for _ in range(times):
        clock.move_to(fresh(series).due_at)
        for _worker in range(2):
            recurring.extend_series(series.pk)


def page_of(series):
    return f"/admin/tournaments/series/{series.pk}/change/"


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("2030-03-29T19:00", ["03-29 19:00", "03-30 19:00", "03-31 19:00", "04-01 19:00"]),
        ("2030-03-29T02:30", ["03-29 02:30", "03-30 02:30", "03-31 03:30", "04-01 02:30"]),
        ("2030-10-25T02:30", ["10-25 02:30", "10-26 02:30", "10-27 02:30", "10-28 02:30"]),
        ("2030-10-25T00:30", ["10-25 00:30", "10-26 00:30", "10-27 00:30", "10-28 00:30"]),
        ("2030-10-25T23:30", ["10-25 23:30", "10-26 23:30", "10-27 23:30", "10-28 23:30"]),
    ],
)
def test_a_daily_tournament_comes_once_a_date_at_the_local_hour_as_the_clocks_change(
    clock, first, expected
):
    series = series_of("daily", first)
    go_on(series, clock, 2)
    assert starts(series) == expected


def test_the_second_pass_of_a_doubled_hour_brings_no_second_tournament(clock):
    series = series_of("daily", "2030-10-27T02:30")
    go_on(series, clock, 1)
    for _ in range(8):
        clock.shift(900)
        recurring.extend_series(series.pk)
    assert starts(series) == ["10-27 02:30", "10-28 02:30", "10-29 02:30"]


@pytest.mark.parametrize(
    ("repeat", "first", "days"),
    [
        ("weekly", "03-22", ["03-29", "04-05", "04-12"]),
        ("fortnightly", "03-22", ["04-05", "04-19", "05-03"]),
        ("monthly", "03-08", ["04-12", "05-10", "06-14"]),
        ("monthly", "04-26", ["05-24", "06-28", "07-26"]),
        ("month_end", "04-26", ["05-31", "06-28", "07-26"]),
        ("monthly", "03-29", ["04-26", "05-31", "06-28"]),
    ],
)
def test_a_rule_gives_its_dates(clock, repeat, first, days):
    series = series_of(repeat, f"2030-{first}T19:00")
    go_on(series, clock, 2)
    assert starts(series) == [f"{day} 19:00" for day in (first, *days)]


def test_a_series_ends_on_its_last_date(clock):
    series = series_of("weekly", last_date=date(2030, 3, 22))
    go_on(series, clock, 3)
    assert (len(scheduled(series)), fresh(series).due_at) == (3, None)


def test_the_database_refuses_a_second_tournament_for_a_date(clock):
    series = series_of("weekly")
    with pytest.raises(IntegrityError):
        tournament_of([], series=series, series_date=series.first_date)


def test_a_tournament_next_week_starts_once(clock, monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.advance, "delay", queued.append)
    cup = tournament_of(members(2), starts_at=timezone.now() + timedelta(weeks=1))
    for _ in range(7 * 24 - 1):
        clock.shift(3600)
        sweep.sweep()
    assert queued == []  # nothing waits in the broker, to be delivered again and again

    clock.move_to(cup.starts_at - timedelta(seconds=1))
    for _ in range(3):
        sweep.sweep()
        clock.shift(1)
    assert queued == [cup.pk]
    for _delivery in range(3):
        tasks.advance(cup.pk)
    assert (cup.rounds.count(), cup.rounds.get().placings.count()) == (1, 2)


def test_after_a_long_outage_the_sweep_schedules_only_what_is_still_to_come(clock):
    series = series_of("weekly")
    clock.move_to(datetime(2030, 5, 1, tzinfo=UTC))
    sweep.sweep()
    assert starts(series) == ["03-08 19:00", "03-15 19:00", "05-03 19:00", "05-10 19:00"]


def test_an_idle_sweep_does_not_touch_a_series(clock, django_assert_num_queries):
    series_of("weekly")
    with django_assert_num_queries(1):
        assert not recurring.due_series()


def test_a_cancelled_or_moved_tournament_is_not_made_again(clock, organizer):
    series = series_of("weekly")
    first, second = scheduled(series)
    organizer_actions.cancel(first.pk, "A holiday", organizer)
    scheduling.amend(second.pk, {"starts_at": second.starts_at + timedelta(days=1)})
    recurring.extend_series(series.pk)
    go_on(series, clock, 1)
    assert starts(series) == ["03-16 19:00", "03-22 19:00"]


def test_a_series_keeps_its_hour_when_the_club_changes_zone(clock):
    series, one_off = series_of("weekly"), tournament_of([])
    at = one_off.starts_at
    move_club_to("Asia/Vladivostok")
    sweep.sweep()
    assert starts(series) == ["03-08 19:00", "03-15 19:00"]
    assert scheduled(series)[0].due_at == datetime(2030, 3, 8, 9, tzinfo=UTC)
    assert fresh(one_off).starts_at == at


def test_a_date_already_played_does_not_come_again_further_west(clock):
    series = series_of("daily")
    go_on(series, clock, 1)
    move_club_to("America/New_York")
    recurring.extend_series(series.pk)
    assert starts(series) == ["03-08 13:00", "03-09 19:00", "03-10 19:00"]


def test_repeat_on_the_form_starts_a_series_with_the_same_settings(clock, desk):
    add(desk, repeat="weekly", format="knockout", turn_seconds=20)
    series = Series.objects.get()
    assert [(each.format, each.turn_seconds) for each in scheduled(series)] == [
        ("knockout", 20)
    ] * 2
    assert "Every week" in desk.get("/admin/tournaments/series/").text


def test_a_one_off_can_be_made_to_repeat_later(clock, desk):
    cup = tournament_of(members(2))
    save(desk, f"{ADMIN}/{cup.pk}/change/", repeat="daily")
    assert [each.entries.count() for each in scheduled(fresh(cup).series)] == [2, 0]


def test_editing_a_series_changes_what_it_can_and_says_what_it_could_not(clock, desk):
    series = series_of("weekly")
    first, second = scheduled(series)
    for person in members(3):
        registration.join(first.pk, person.player)
    scheduling.amend(second.pk, {"starts_at": second.starts_at + timedelta(days=1), "ante": 25})

    page = save(desk, page_of(series), buy_in=5, max_players=2, rotations=3, local_time="20:00")
    changed = [(e.buy_in, e.max_players, e.rotations, e.ante) for e in scheduled(series)]
    assert changed == [(100, None, 3, 10), (5, 2, 3, 25)]
    assert starts(series) == ["03-08 20:00", "03-16 19:00"]
    for report in ("8 March. Somebody has paid", "8 March. More have", "16 March. It was moved"):
        assert report in page.text

    page = save(desk, page_of(series), stack=20)
    assert "16 March. It keeps its old settings. A stack must cover" in page.text
    assert [tournament.stack for tournament in scheduled(series)] == [20, 500]


def test_a_series_can_move_to_another_day_and_back(clock, desk):
    series = series_of("weekly")
    save(desk, page_of(series), first_date="2030-03-09")
    assert starts(series) == ["03-09 19:00", "03-16 19:00"]
    save(desk, page_of(series), first_date="2030-03-08")
    assert starts(series) == ["03-08 19:00", "03-15 19:00"]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"first_date": "9999-12-31"}, "Check the year"),
        ({"first_date": "", "local_time": ""}, "required"),
        ({"last_date": "2030-01-01"}, "before the first"),
        ({"stack": 1}, "at least one ante"),
    ],
)
def test_a_series_that_cannot_work_is_refused(clock, desk, values, reason):
    series = series_of("weekly")
    assert reason in save(desk, page_of(series), **values).text
    assert starts(series) == ["03-08 19:00", "03-15 19:00"]


def test_stopping_a_series_spares_a_tournament_that_somebody_has_joined(clock, desk):
    series = series_of("weekly")
    registration.join(scheduled(series)[0].pk, members(1)[0].player)
    page = desk.post(f"/admin/tournaments/series/{series.pk}/stop/", follow=True)
    assert "8 March. Players have joined" in page.text
    clock.shift(30 * 86_400)
    recurring.extend_series(series.pk)
    assert starts(series) == ["03-08 19:00"]
    assert Tournament.objects.count() == 2


def test_changing_and_stopping_a_series_are_audited(clock, organizer):
    series = series_of("weekly")
    for changes in ({}, {"buy_in": 5, "ante": 5}):
        recurring.amend(series.pk, changes, organizer)
    recurring.stop(series.pk, organizer)
    logged = AuditEntry.objects.filter(action="tournament", organizer=organizer).order_by("pk")
    assert [(each.detail, each.changes) for each in logged] == [
        ("Friday Cup", "Buy-in\t100\t5\nAnte\t10\t5"),
        ("Friday Cup: Stop the series", ""),
    ]
