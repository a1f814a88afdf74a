"""Calendar files and the club's feed."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from accounts.models import Club, Member
from tests.support.club import member, members, tournament_of
from tournaments import organizer_actions
from tournaments.schedule import scheduling

pytestmark = pytest.mark.usefixtures("db", "clock")


def events(client, path, **headers):
    response = client.get(path, headers=headers)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert all(len(line) <= 75 for line in response.content.split(b"\r\n"))
    return Calendar.from_ical(response.content).events


def test_an_event_keeps_its_words_and_ends_when_it_is_expected_to(client):
    name = "Кубок «Зима», тур; финал \\ " + "очень " * 6 + "длинный"
    cup = tournament_of(members(5), name=name, description="Чай,\r\nEND:VEVENT\x07")
    path = f"/tournaments/{cup.pk}/calendar.ics"
    assert path in client.get(cup.get_absolute_url()).text
    [event] = events(client, path)
    assert event["summary"] == name
    assert event["description"].startswith("Чай,\nEND:VEVENT\n")
    assert event.start == cup.starts_at
    assert abs(event.duration - cup.estimated_length(5)) < timedelta(minutes=3)


def test_a_moved_or_cancelled_event_is_the_same_event_in_a_later_version(client, organizer):
    cup = tournament_of([])
    [first] = events(client, f"/tournaments/{cup.pk}/calendar.ics")
    scheduling.amend(cup.pk, {"starts_at": cup.starts_at + timedelta(days=1)})
    [moved] = events(client, "/calendar.ics", host="192.168.1.5")
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    [last] = events(client, "/calendar.ics?language=ru")
    assert first["uid"] == moved["uid"] == last["uid"]
    assert first["sequence"] < moved["sequence"] < last["sequence"]
    assert moved.start - first.start == timedelta(days=1)
    assert (last["status"], last["summary"]) == ("CANCELLED", "Отменён: Friday Cup")


def test_an_event_across_a_clock_change_keeps_its_moment_and_length(client):
    Club.get()
    Club.objects.update(time_zone="Europe/Berlin")
    for day in (24, 31):  # the clocks go forward at 2:00 on the 31st
        tournament_of([], starts_at=datetime(2030, 3, day, 1, 55, tzinfo=ZoneInfo("Europe/Berlin")))
    across, before = events(client, "/calendar.ics")
    assert across.start == datetime(2030, 3, 31, 0, 55, tzinfo=UTC)
    assert across.duration == before.duration
    assert across["uid"] != before["uid"]


def test_a_members_only_feed_opens_by_a_members_own_address_alone(client, organizer):
    anna, cup, app = member("Anna"), tournament_of([]), Client()
    Club.objects.update(members_only=True)
    for path in ("/calendar.ics", "/calendar/", f"/tournaments/{cup.pk}/calendar.ics"):
        assert app.get(path).status_code == 302
    client.force_login(anna)
    old = client.get("/calendar/").context["address"]
    assert len(events(app, old)) == 1
    assert app.get(old.replace(f"/{anna.pk}-", f"/{organizer.pk}-")).status_code == 404
    new = client.post("/calendar/", follow=True).context["address"]
    assert (app.get(old).status_code, app.get(new).status_code) == (404, 200)
    Member.objects.filter(pk=anna.pk).update(is_active=False)
    assert app.get(new).status_code == 404


def test_a_long_feed_takes_no_more_queries_than_a_short_one(client):
    people, counts = members(2), []
    for more in (1, 5):
        for _ in range(more):
            tournament_of(people)
        with CaptureQueriesContext(connection) as queries:
            events(client, "/calendar.ics")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_feed_with_no_events_still_has_the_one_component_that_the_format_requires(client):
    calendar = Calendar.from_ical(client.get("/calendar.ics").content)
    [zone] = calendar.subcomponents
    assert (zone.name, zone.to_tz().utcoffset(datetime.now(UTC))) == ("VTIMEZONE", timedelta())


def test_no_calendar_claims_to_be_a_scheduling_message_which_would_need_an_organizer(client):
    cup = tournament_of([])
    for path in ("/calendar.ics", f"/tournaments/{cup.pk}/calendar.ics"):
        calendar = Calendar.from_ical(client.get(path).content)
        assert ("method" in calendar, len(calendar.subcomponents)) == (False, 1)
