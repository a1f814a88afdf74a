"""An evening with real cards that is entered afterwards keeps its date."""

from datetime import date, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from tests.scenes.real_card_scenes import in_play, play_to_the_end
from tests.support.club import fresh, members, open_tables, start_now, tournament_of
from tournaments.admin.start_preview import preview_start
from tournaments.models import Season
from tournaments.pages import overview
from tournaments.ratings import history
from tournaments.ratings import verification as ratings
from tournaments.seasons import services
from tournaments.seasons import verification as seasons
from tournaments.seasons.leaderboards import leaderboard_of

pytestmark = pytest.mark.usefixtures("db", "clock")  # 1 March 2030

WEEK = timedelta(days=7)


def dated(ago, people, is_in_person=True):
    starts_at = timezone.now() - ago
    return tournament_of(people, starts_at=starts_at, start_by_hand=True, is_in_person=is_in_person)


@pytest.fixture
def played(clock):
    def play(cup):
        start_now(cup.pk)
        play_to_the_end(cup, clock)
        return cup

    return play


def february():
    return Season.objects.create(
        name="February", first_day=date(2030, 2, 1), last_day=date(2030, 2, 28)
    )


def test_it_keeps_its_date_in_seasons_calendars_and_profiles(client, played):
    season, people = february(), members(4)
    cup = dated(WEEK, people)
    assert "It is recorded as played on 22 February 2030." in preview_start(cup).text
    announced = cup.starts_at
    assert played(cup).starts_at == announced
    assert len(leaderboard_of(season)) == 4
    [event] = Calendar.from_ical(client.get(f"/tournaments/{cup.pk}/calendar.ics").content).events
    assert event.start.date() == event.end.date() == date(2030, 2, 22)
    assert "22 February" in client.get(people[0].player.get_absolute_url()).text


def test_it_is_rated_and_listed_before_those_played_since(clock, played):
    people = members(4)
    since = played(dated(timedelta(), people))
    clock.shift(3600)
    recorded = played(dated(WEEK, people))
    assert list(history.rated_tournaments()) == [recorded, since]
    assert list(overview.past()) == [since, recorded]
    assert list(ratings.problems()) == []


def test_a_season_that_has_closed_stays_as_it_was_and_still_verifies(organizer, played):
    services.close((season := february()).pk, organizer)
    cup = dated(WEEK, members(4))
    assert "“February” is closed" in preview_start(cup).text
    played(cup)
    assert (len(leaderboard_of(fresh(season))), list(seasons.problems())) == (0, [])


@pytest.mark.parametrize("is_entered_first", [True, False])
def test_it_takes_nobody_from_a_tournament_that_is_playing_now(is_entered_first):
    people = members(4)
    recorded, tonight = dated(WEEK, people), tournament_of(people)
    for cup in (recorded, tonight) if is_entered_first else (tonight, recorded):
        start_now(cup.pk)
    assert (len(in_play(fresh(recorded))), len(open_tables(tonight))) == (1, 1)


@pytest.mark.parametrize(("ago", "is_in_person"), [(timedelta(hours=1), True), (WEEK, False)])
def test_a_late_start_and_one_played_on_the_site_are_dated_now(ago, is_in_person):
    cup = dated(ago, members(2), is_in_person)
    assert ("will be dated today" in preview_start(cup).text) == (ago == WEEK)
    start_now(cup.pk)
    assert fresh(cup).starts_at == timezone.now()
