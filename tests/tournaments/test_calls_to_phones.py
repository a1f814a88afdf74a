"""What a member's phone hears of a tournament, from its announcement to the result."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts import about, outbox
from accounts.models import NewsItem, Notice, Topic
from accounts.notices import recipients, topics
from gorbclub.ops.deadlines import sweep
from tests.support import club
from tests.support.club import members, tournament_of
from tests.support.smtp import with_address
from tournaments import organizer_actions
from tournaments.control_room import announcements, seating
from tournaments.entries import registration
from tournaments.models import Placing, Series
from tournaments.schedule import alarms, news, recurring

pytestmark = pytest.mark.usefixtures("db", "noon")


@pytest.fixture
def noon(clock):
    clock.move_to(datetime(2040, 3, 1, 12, tzinfo=UTC))


def in_days(days):
    return timezone.now() + timedelta(days=days)


def announce_due():
    for pk in list(news.due_news().values_list("pk", flat=True)):
        news.announce(pk)


def test_an_evening_rings_even_in_quiet_hours_and_lists_little(phones, clock, organizer):
    anna, *others = people = members(4)
    topics.set_quiet_hours(anna, (time(11), time(20)))
    cup = tournament_of(people, check_in_minutes=30)
    for minutes, heard in [
        (60, []),
        (30, ["Check-in is open"]),
        (6, []),
        (5, ["“Friday Cup” starts in a few minutes, at 13:00. Check in before"]),
        (4, []),
    ]:
        clock.move_to(cup.starts_at - timedelta(minutes=minutes))
        alarms.send_reminders(cup.pk)
        for text, start in zip(phones.texts(anna), heard, strict=True):
            assert text.startswith(start)
    for person in people:
        registration.check_in(cup.pk, person.player)
    club.start(cup, clock)
    [table] = club.open_tables(cup)
    assert {(each.member, each.url) for each in phones.ring()} == {
        (person, table.get_absolute_url()) for person in people
    }
    announcements.announce(cup.pk, "Tea", organizer, "t")
    assert phones.texts(anna) == ["“Friday Cup”: Tea"]
    cup = club.play_round(cup, clock, asleep=[anna])
    assert phones.texts() == ["You missed round 1 of “Friday Cup”. To play on, press “I am back”."]
    registration.come_back(cup.pk, anna.player)
    clock.move_to(cup.due_at)
    club.play_round(cup, clock)
    assert phones.texts(anna) == ["Your table is ready: “Friday Cup”, round 2, table 1."]
    club.play_to_the_end(cup, clock)
    assert [(each.kind, each.member) for each in phones.ring()] == [("result", p) for p in others]
    assert outbox.pending("push").get().due_at.hour == 20
    listed = anna.notices.order_by("pk").values_list("kind", flat=True)
    assert list(listed) == ["starting_soon", "check_in_open", "missed_round", "result"]


def test_real_tables_call_their_players_only_once_released(phones, clock, organizer):
    cup = club.start(tournament_of(members(7), is_in_person=True, previews_seating=True), clock)
    assert phones.ring() == []
    seating.release(seating.held_round(cup), organizer)
    called = {(each.member.player_id, each.facts["number"]) for each in phones.ring()}
    assert called == set(Placing.objects.values_list("player", "match__number"))
    assert (len(called), phones.sent[0].url) == (7, cup.get_absolute_url())


def test_a_table_of_a_cancelled_tournament_calls_nobody(phones, clock, organizer):
    cup = club.start(tournament_of(members(4)), clock)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    assert "table_ready" not in {each.kind for each in phones.ring()}


def test_an_announcement_that_has_waited_is_dropped_if_its_tournament_ends(
    phones, clock, organizer
):
    cup = tournament_of(members(1))
    announcements.announce(cup.pk, "Bring tea", organizer, "1")
    clock.shift(60)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    assert [each.kind for each in phones.ring()] == ["cancelled"]
    announcements.announce(cup.pk, "See you next week", organizer, "2")
    assert phones.texts() == ["“Friday Cup”: See you next week"]


def test_new_tournaments_share_a_notice_and_are_emailed_only_on_request(
    phones, clock, organizer, settings
):
    settings.SENDS_MAIL = True
    anna, boris = (with_address(name, f"{name}@example.org") for name in ("anna", "boris"))
    topics.change(boris, "email", {Topic.NEWS: True})
    mistake = tournament_of([], starts_at=in_days(1))
    organizer_actions.cancel(mistake.pk, "Oops", organizer)
    tournament_of([], starts_at=in_days(-1), is_in_person=True, start_by_hand=True)
    for days in (9, 2, 5):
        tournament_of([], name=f"Cup {days}", starts_at=in_days(days))
        clock.shift(60)
    for _ in range(2):
        clock.shift(news.GRACE)
        sweep.sweep()
    assert phones.texts(anna) == [
        "Entries are open for “Cup 2”: Saturday, 3 March, at 12:01. And 2 more tournaments."
    ]
    assert [(each.member, each.url) for each in outbox.pending("email")] == [
        (boris, "/tournaments/")
    ]


@pytest.mark.parametrize(("repeat", "days"), [("weekly", [0, 4, 11]), ("daily", [0])])
def test_a_series_is_news_one_date_at_a_time(clock, organizer, repeat, days):
    recurring.make_recurring(tournament_of([], starts_at=in_days(1)).pk, repeat)
    clock.shift(news.GRACE)
    for _ in range(15):
        recurring.extend_series(Series.objects.get().pk)
        announce_due()
        clock.shift(timedelta(days=1))
    assert [(each.at.day - 1, each.facts["more"]) for each in organizer.notices.order_by("pk")] == [
        (day, 0) for day in days
    ]


def test_club_news_waits_for_the_morning_and_follows_edits(phones, clock, organizer):
    clock.shift(timedelta(hours=11))
    item, mistake = NewsItem(text="New cadrs"), NewsItem(text="Oops")
    about.save_news(mistake, organizer)
    about.delete_news(mistake, organizer)
    about.save_news(item, organizer)
    item.text = "New cards"
    about.save_news(item, organizer)
    assert phones.ring() == []
    clock.shift(timedelta(hours=10))
    assert (phones.texts(), Notice.objects.count()) == (["Club news: New cards"], 1)


def test_calendars_ring_for_ones_own_tournaments_while_check_in_is_open(client):
    [anna] = members(1)
    own, other = tournament_of([anna], check_in_minutes=10), tournament_of([])

    def triggers(url):
        found = Calendar.from_ical(client.get(url).content).walk("VALARM")
        return [each["trigger"].dt / timedelta(minutes=1) for each in found]

    files = [f"{each.get_absolute_url()}calendar.ics" for each in (own, other)]
    feeds = [f"/accounts/calendar/{recipients.feed_token(anna)}.ics", "/calendar.ics"]
    assert [triggers(url) for url in files + feeds] == [[-10], [-15], [-10], []]
