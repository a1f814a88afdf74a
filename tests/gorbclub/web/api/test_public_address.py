"""Absolute links come from the public address, whatever Host a proxy passes on."""

import pytest
from icalendar import Calendar

from tests.support.club import members, tournament_of

PUBLIC = "https://club.example:8443"


@pytest.fixture
def cup(db, settings, client):
    settings.PUBLIC_URL = PUBLIC
    people = members(3)
    client.force_login(people[0])
    return [tournament_of(people), tournament_of([]), tournament_of([])][0]


def test_the_links_between_pages_keep_the_port(cup, client):
    page = client.get("/api/v1/tournaments/?page=2&page_size=1").json()
    assert page["next"] == f"{PUBLIC}/api/v1/tournaments/?page=3&page_size=1"
    assert page["previous"] == f"{PUBLIC}/api/v1/tournaments/?page_size=1"


def test_the_link_in_a_header_keeps_the_port(cup, client):
    path = f"/api/v1/tournaments/{cup.pk}/standings/"
    link = client.get(f"{path}?page_size=1")["Link"]
    assert link == f'<{PUBLIC}{path}?page=2&page_size=1>; rel="next"'


def test_the_links_to_and_in_calendars_keep_the_port(cup, client):
    assert f"{PUBLIC}/accounts/calendar/" in client.get("/calendar/").text
    [event] = Calendar.from_ical(client.get(f"/tournaments/{cup.pk}/calendar.ics").content).events
    assert event["url"] == PUBLIC + cup.get_absolute_url()
