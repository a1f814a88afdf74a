"""What a tournament tells its players, and when."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import notices
from accounts.models import Notice
from gorbclub.ops.deadlines import sweep
from tests.support.club import fresh, members, play_to_the_end, start, tournament_of
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.models import PendingNews
from tournaments.schedule import alarms, scheduling

pytestmark = pytest.mark.usefixtures("db", "clock")

HOUR = timedelta(hours=1)


def told(person):
    return [notices.text_of(each) for each in person.notices.order_by("pk")]


def kinds(person):
    return list(person.notices.order_by("pk").values_list("kind", flat=True))


def ring_at(clock, moment):
    clock.move_to(moment)
    for alarm in alarms.due_alarms():
        alarms.send_reminders(alarm.pk)


def cup(people, **settings):
    return tournament_of(people, starts_at=timezone.now() + 3 * HOUR, **settings)


def test_the_sweep_reminds_those_entered_once_an_hour_before(clock):
    anna, boris, waiting = members(3)
    tournament = cup([anna, boris, waiting], max_players=2, min_players=2)
    PendingNews.objects.all().delete()  # or the sweep would also tell everybody that it is new
    ring_at(clock, tournament.starts_at - HOUR - timedelta(seconds=1))
    assert told(anna) == []
    clock.shift(1)
    sweep.sweep()
    registration.withdraw(tournament.pk, waiting.player)
    alarms.send_reminders(tournament.pk)
    assert told(anna) == ["“Friday Cup” starts soon: Friday, 1 March, at 21:00."]
    assert told(waiting) == []
    assert not alarms.due_alarms()
    with translation.override("ru"), timezone.override("Europe/Moscow"):
        assert told(anna) == ["Турнир «Friday Cup» скоро начнётся: суббота, 2 марта, в 00:00."]


def test_a_reminder_follows_a_moved_start(clock):
    [anna] = members(1)
    tournament = cup([anna])
    scheduling.amend(tournament.pk, {"starts_at": tournament.starts_at + 2 * HOUR})
    ring_at(clock, tournament.starts_at - HOUR)
    assert told(anna) == ["“Friday Cup” has a new start: Friday, 1 March, at 23:00."]
    ring_at(clock, tournament.starts_at + HOUR)
    assert kinds(anna) == ["moved", "starting_soon"]


@pytest.mark.parametrize(
    ("minutes", "more"), [(2, []), (20, ["moved"]), (24 * 60, ["moved", "starting_soon"])]
)
def test_only_a_long_postponement_earns_a_second_reminder(clock, minutes, more):
    [anna] = members(1)
    tournament = cup([anna])
    ring_at(clock, tournament.starts_at - HOUR / 2)
    later = tournament.starts_at + timedelta(minutes=minutes)
    scheduling.amend(tournament.pk, {"starts_at": later})
    ring_at(clock, later - timedelta(minutes=1))
    assert kinds(anna) == ["starting_soon", *more]


def test_nobody_is_reminded_after_the_start_or_of_a_cancelled_tournament(clock, organizer):
    [anna] = members(1)
    late, called_off = cup([anna], check_in_minutes=15), cup([anna])
    organizer_actions.cancel(called_off.pk, "Snow", organizer)
    ring_at(clock, late.starts_at)
    assert kinds(anna) == ["cancelled"]
    assert not alarms.due_alarms()


def test_check_in_is_announced_and_whoever_misses_it_hears_why_they_are_out(clock):
    anna, boris, clara = people = members(3)
    tournament = cup(people, check_in_minutes=60, max_players=2, min_players=2, buy_in=21)
    ring_at(clock, tournament.check_in_at)
    assert [kinds(each) for each in people] == [["check_in_open"]] * 3
    for person in (anna, clara):
        registration.check_in(tournament.pk, person.player)
    start(tournament, clock)
    assert told(boris)[-1] == (
        "You were left out of “Friday Cup”, since you had not checked in."
        " Your buy-in of 21 chips is back in your wallet."
    )
    assert kinds(clara)[-1] == "promoted"


def test_a_place_from_the_waiting_list_says_what_it_cost_and_what_is_left_to_do():
    anna, _, clara = people = members(3)
    tournament = cup(
        people, max_players=2, min_players=2, buy_in=50, check_in_minutes=10, name="100%s"
    )
    registration.withdraw(tournament.pk, anna.player)
    assert told(clara) == [
        "A place came free, and you are in “100%s”: Friday, 1 March, at 21:00."
        " The buy-in of 50 chips has been paid from your wallet."
        " Remember to check in before the start."
    ]


def test_each_member_hears_their_own_place_and_prize(clock):
    people = members(2)
    tournament = cup(people, round_count=1, buy_in=30, min_players=2)
    registration.set_bots(tournament.pk, "random", 1)
    play_to_the_end(tournament, clock)
    assert Notice.objects.count() == 2
    for person in people:
        entry = tournament.entries.get(player=person.player)
        prize = f" Your prize: {entry.prize} chips." if entry.prize else ""
        result = f"“Friday Cup” is over. Your place: {entry.place} of 3.{prize}"
        assert told(person) == [f"Congratulations! {result}" if entry.place == 1 else result]


def test_a_cancellation_gives_its_reason_and_each_one_their_refund(organizer):
    anna, _, waiting = people = members(3)
    tournament = cup(people, max_players=2, min_players=2, buy_in=40)
    organizer_actions.cancel(tournament.pk, "100% snow", organizer)
    news, why = "“Friday Cup” (Friday, 1 March) is cancelled.", "The organizer says: 100% snow"
    assert told(anna) == [f"{news} Your buy-in of 40 chips is back in your wallet. {why}"]
    assert told(waiting) == [f"{news} {why}"]


def test_reminding_many_takes_no_more_queries_than_reminding_one(clock):
    people, counts = members(7), []
    cups = cup(people[:1]), cup(people)
    clock.move_to(cups[0].starts_at - HOUR)
    for tournament in cups:
        with CaptureQueriesContext(connection) as queries:
            alarms.send_reminders(fresh(tournament).pk)
        counts.append(len(queries))
    assert Notice.objects.count() == 8
    assert counts[0] == counts[1]
