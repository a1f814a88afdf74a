import re

import pytest
from django.urls import reverse

from tests.scenes.real_card_scenes import agree, evening, in_play, play_to_the_end
from tests.support.club import fresh, members, open_tables, start, tournament_of, wait_for_deadline
from tests.support.control import skip_round
from tests.support.desk import ADMIN
from tests.support.html import parse, words
from tournaments import organizer_actions
from tournaments.control_room import pauses, timing
from tournaments.rulings import calls

pytestmark = pytest.mark.usefixtures("db", "clock")


def wall(client, tournament):
    return client.get(reverse("projector", args=[tournament.pk])).text


def panels(page):
    return [each["id"] for each in parse(page).select("section[id]")]


def clock_on(page):
    return parse(page).select_one("#clock")


def announced_at(page):
    return words(parse(page).select_one("#announcement time"))


def test_before_the_start_it_counts_down_and_invites_at_an_address_for_phones(desk, settings):
    settings.PUBLIC_URL = "https://club.test"
    cup = tournament_of(members(3))
    page = wall(desk, cup)
    assert panels(page) == ["players"]
    assert clock_on(page)["data-left-ms"] == "3600000"
    assert f"club.test/tournaments/{cup.pk}/" in page
    assert reverse("projector", args=[cup.pk]) in desk.get(f"{ADMIN}/{cup.pk}/change/").text


def test_it_follows_an_evening_to_the_final_results(client, clock):
    cup = evening(members(4), time_cap_minutes=20)
    clock.shift(60)
    page = wall(client, cup)
    assert panels(page) == ["seating"]
    assert [*map(words, parse(page).select(".line > span"))] == ["Anna", "Clara", "Борис", "Дима"]
    assert clock_on(page)["data-left-ms"] == "1140000"

    agree(in_play(cup)[0])
    for text in ("Tea is ready", "<b>Cake</b> too"):
        cup.announcements.create(text=text)
    page = wall(client, cup)
    assert panels(page) == ["standings", "announcements"]
    assert clock_on(page)["data-left-ms"] == "60000"
    assert "<b>Cake" in words(parse(page))

    play_to_the_end(cup, clock)
    assert panels(wall(client, cup)) == ["winners", "final"]


def test_its_clock_stands_through_a_pause_and_gains_the_time_added(client, clock, organizer):
    cup = evening(members(2), time_cap_minutes=20)
    pauses.pause(cup.pk, organizer)
    clock.shift(300)
    assert not clock_on(wall(client, cup)).has_attr("data-left-ms")
    pauses.resume(cup.pk, organizer)
    timing.add_time(cup.pk, 5, organizer, "once")
    assert clock_on(wall(client, cup))["data-left-ms"] == "1500000"


def test_online_its_clock_runs_to_the_cap_that_the_tables_have(client, clock, organizer):
    cup = start(tournament_of(members(2), time_cap_minutes=20, arrival_seconds=60), clock)
    [table] = open_tables(cup)
    wait_for_deadline(table, clock)
    assert clock_on(wall(client, cup))["data-left-ms"] == "1200000"
    timing.add_time(cup.pk, 5, organizer, "once", table.match)
    assert clock_on(wall(client, cup))["data-left-ms"] == "1500000"


def test_it_says_that_a_held_round_waits_for_the_organizer(client):
    page = wall(client, evening(members(2), previews_seating=True))
    assert ("The organizer is checking the seating" in page, panels(page)) == (True, ["players"])


def test_an_announcement_of_another_day_has_its_date(client, clock):
    cup = tournament_of([])
    cup.announcements.create(text="Bring a pen")
    assert re.fullmatch(r"\d\d:\d\d", announced_at(wall(client, cup)))
    clock.shift(24 * 3600)
    assert re.fullmatch(r"\d+ \w+, \d\d:\d\d", announced_at(wall(client, cup)))


def test_a_double_knockout_shows_both_brackets(client):
    cup = evening(members(4), format="double-knockout", table_size=2)
    assert panels(wall(client, cup)) == ["seating", "bracket-1", "bracket-2"]


def test_it_is_the_same_for_a_seated_organizer_and_never_calls_them_away(desk, organizer, clock):
    cup = start(tournament_of([organizer, *members(3)]), clock)
    signed_in = wall(desk, cup)
    desk.logout()
    assert signed_in == wall(desk, cup)
    assert panels(signed_in) == ["seating"]
    assert not parse(signed_in).select("#seat-banner")


def test_a_cancelled_event_says_why(client, organizer):
    cup = evening(members(2))
    organizer_actions.cancel(cup.pk, "Fire alarm", organizer)
    page = wall(client, fresh(cup))
    assert panels(page) == ["cancelled"]
    assert "Fire alarm" in page


@pytest.mark.parametrize(("rounds", "held"), [(1, "The prizes wait"), (2, "The next round waits")])
def test_it_says_what_a_call_holds_and_for_how_long(client, clock, organizer, rounds, held):
    people = members(3)
    cup = start(tournament_of(people, round_count=rounds), clock)
    call = calls.call(cup.pk, people[0].player, "")
    assert held not in wall(client, cup)
    skip_round(cup)
    at_zero = clock_on(wall(client, cup))["data-at-zero"]
    assert at_zero.startswith(held) == (rounds == 2)  # in the break
    clock.shift(60)
    page = wall(client, cup)
    assert words(clock_on(page).select_one(".label")).startswith(f"{held} for the organizer")
    assert clock_on(page)["data-left-ms"] == "540000"
    calls.answer(call, "", organizer)
    assert held not in wall(client, cup)


def test_a_pause_is_all_that_its_clock_says(client, organizer):
    cup = evening(members(2))
    assert "Tables playing" in wall(client, cup)
    pauses.pause(cup.pk, organizer)
    page = wall(client, cup)
    assert words(clock_on(page).select_one(".label.paused")) == "Paused"
    assert "Tables playing" not in page


def test_the_final_results_are_headed_and_only_later_announcements_go_with_them(client, clock):
    cup = evening(members(4))
    cup.announcements.create(text="Tea is ready")
    play_to_the_end(cup, clock)
    page = wall(client, cup)
    assert ("prize and points" in page, "Tea is ready" in page) == (True, False)
    cup.announcements.create(text="Stack the chairs")
    assert "Stack the chairs" in wall(client, cup)


@pytest.mark.parametrize(
    ("address", "is_of_use"), [("http://127.0.0.1:8000", False), ("http://club.test", True)]
)
def test_a_code_that_no_phone_could_open_is_not_shown(client, settings, address, is_of_use):
    settings.PUBLIC_URL = address
    page = wall(client, tournament_of([]))
    assert (bool(parse(page).img), "--host 0.0.0.0" not in page) == (is_of_use, is_of_use)
