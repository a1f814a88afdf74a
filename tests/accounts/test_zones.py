import pytest

from accounts.models import Club
from tests.support.club import tournament_of
from tournaments.models import Tournament


@pytest.fixture
def cup(clock, desk):
    Club.objects.update(time_zone="Europe/Moscow")
    return tournament_of([])  # at 22:00 there


@pytest.mark.parametrize(
    ("zone", "told"),
    [
        ("Europe/London", "Fri, 1 March, 19:00 (22:00 club time)<"),
        ("Asia/Calcutta", "Sat, 2 March, 00:30 (Fri 22:00 club time)<"),
        ("Europe/Minsk", "Fri, 1 March, 22:00<"),
        *(
            (unknown, "Fri, 1 March, 22:00 (club time)<")
            for unknown in ("", "Mars/Olympus", "Europe", "../UTC", "x" * 500)
        ),
    ],
)
def test_a_start_is_told_by_the_devices_clock_and_the_clubs_if_they_differ(cup, desk, zone, told):
    desk.cookies["zone"] = zone
    assert told.partition(", ")[2] in desk.get(cup.get_absolute_url()).text
    # A card adds the club's time only where there is a room to get to.
    assert ("22:00" in desk.get("/tournaments/").text) == ("22:00 club time" not in told)
    Tournament.objects.update(is_in_person=True)
    assert told in desk.get("/tournaments/").text


def test_the_desk_and_the_api_keep_the_clubs_time_wherever_the_organizer_is(cup, desk):
    desk.cookies["zone"] = "Asia/Tokyo"
    page = desk.get(f"/admin/tournaments/tournament/{cup.pk}/change/").text
    assert 'value="2030-03-01T22:00"' in page
    assert "22:00 (club time)" in page
    assert desk.get(f"/api/v1/tournaments/{cup.pk}/").json()["starts_at"].endswith("22:00:00+03:00")
