from datetime import timedelta

from django.utils import timezone

from accounts import wallets
from tests.scenes.event_scenes import begin
from tests.support.club import members, tournament_of
from tests.support.html import parse, words
from tests.support.past import past_event
from tournaments.entries import registration


def texts(desk, selector):
    return [words(each) for each in parse(desk.get("/admin/")).select(selector)]


def test_it_leads_with_what_is_on_tonight_and_who_has_come(clock, desk):
    assert texts(desk, ".hero h2") == ["No tournament tonight"]
    anna, boris, *others = members(5)
    begin(tournament_of(others, name="Early", round_count=3))
    late = tournament_of([anna, boris], name="Late", check_in_minutes=10)
    registration.check_in(late.pk, anna.player, at_the_door=True)
    tournament_of([anna], name="Next", starts_at=timezone.now() + timedelta(days=7))

    assert texts(desk, ".hero h2") == ["Early", "Late"]
    running, coming = texts(desk, ".hero h2 + p")
    assert (running, coming[-12:]) == ("Round 1 of 3 · Here: 3 of 3", "Here: 1 of 2")
    assert texts(desk, ".hero .primary") == ["Control room: Early"]
    assert len(texts(desk, ".hero .avatar")) == 5
    assert texts(desk, ".calendar b") == ["Next"]
    assert texts(desk, "#waiting") == []


def test_a_seating_that_waits_to_be_released_needs_attention(clock, desk):
    begin(tournament_of(members(2), previews_seating=True))
    assert texts(desk, "#waiting a") == ["The seating is ready for you to check · Friday Cup →"]


def test_attendance_counts_people_by_evening(desk):
    people = members(4)
    past_event("2025-03-01", dict.fromkeys(people[:2], 1))
    past_event("2025-02-01", dict.fromkeys(people, 1))
    assert texts(desk, ".turnout b") == ["4", "2"]


def test_every_page_in_the_menu_opens(desk):
    links = [each["href"] for each in parse(desk.get("/admin/")).select(".links a")]
    assert {desk.get(link, follow=True).status_code for link in links} == {200}


def test_it_names_the_latest_winners_and_actions(desk, organizer):
    anna, boris = members(2)
    past_event("2025-02-01", {anna: 1, boris: 2})
    past_event("2025-03-01", {anna: 2, boris: 1})
    wallets.adjust(anna.player, 5, "Tea", organizer, "token")
    assert texts(desk, ".latest-winners b") == [boris.username, anna.username]
    assert texts(desk, ".latest-actions li")[0].startswith(f"Gave or took chips: {anna}")
