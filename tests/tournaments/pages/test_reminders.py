"""The banners that follow a member round the site."""

from datetime import timedelta

import pytest

from tests.scenes.event_scenes import begin, decide, decide_round
from tests.support.club import members, open_tables, rule, tournament_of
from tournaments.entries import registration
from tournaments.pages.next_start import next_seating
from tournaments.pages.reminders import RESULT_DUE, Reminders, reminders

pytestmark = pytest.mark.django_db

NONE = Reminders([], [], [], None)
FROM_THE_BANNER = {"X-Live-Refresh": "1"}


def test_entrants_and_those_waiting_are_asked_to_check_in(clock, django_assert_num_queries):
    anna, boris, clara, outsider = members(4)
    cup = tournament_of([anna, boris, clara], max_players=2, check_in_minutes=55)
    tournament_of([outsider])
    assert reminders(anna) == Reminders([], [], [], look_again_in=timedelta(minutes=5))
    clock.move_to(cup.check_in_at)
    registration.check_in(cup.pk, boris.player)
    with django_assert_num_queries(1):
        assert reminders(anna).to_check_in == [cup]
    assert reminders(clara).to_check_in == [cup]
    assert reminders(boris) == reminders(outsider) == reminders(anna, besides=cup.pk) == NONE


def test_an_absent_player_is_asked_back_as_soon_as_the_absence_is_recorded(clock, client):
    anna, boris = members(2)
    cup = begin(tournament_of([anna, boris]))
    assert reminders(anna) == NONE
    decide(*open_tables(cup), absent=["Anna"])
    assert reminders(anna) == Reminders([], [], [], RESULT_DUE)
    decide_round(cup)
    assert reminders(boris) == NONE

    client.force_login(anna)
    for path in ("/rules/", "/tournaments/reminders/"):
        assert "You were absent in “Friday Cup”" in client.get(path).text
    assert "You were absent in" not in client.get(cup.get_absolute_url()).text
    assert client.post(f"/tournaments/{cup.pk}/back/", headers=FROM_THE_BANNER).status_code == 204
    assert reminders(anna) == NONE


def test_somebody_who_has_retired_is_left_alone(clock):
    anna, *_ = people = members(3)
    cup = decide_round(begin(tournament_of(people)), absent=["Anna"])
    registration.retire(cup.pk, anna.player)
    assert reminders(anna) == NONE


def test_an_answer_that_comes_too_late_leads_to_the_reason(clock, client):
    anna, _ = people = members(2)
    cup = begin(tournament_of(people))
    client.force_login(anna)
    response = client.post(f"/tournaments/{cup.pk}/check-in/", headers=FROM_THE_BANNER, follow=True)
    assert "Check-in is not open." in response.text


def test_the_disqualified_are_not_asked_back(clock, organizer):
    anna, *_ = people = members(3)
    cup = decide_round(begin(tournament_of(people)), absent=["Anna"])
    rule(organizer, cup, "disqualification", entry=anna.player.entries.get())
    assert reminders(anna) == NONE


def test_only_those_who_will_be_seated_are_warned_of_the_next_round(clock, organizer):
    _, boris, *_ = people = members(4)
    cup = decide_round(begin(tournament_of(people)), absent=["Anna"])
    rule(organizer, cup, "disqualification", entry=boris.player.entries.get())
    assert [bool(next_seating(each)) for each in people] == [False, False, True, True]
