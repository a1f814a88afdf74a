"""What a table's page tells its players of their tournament."""

import html
import re
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from accounts import notices
from tests.support.club import member, members, open_tables, rule
from tests.support.event_scenes import begin, decide, decide_round, end_the_break, seeded
from tournaments import entries
from tournaments.display import what_next
from tournaments.rounds import progress
from tournaments.rulings import calls

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

STAY = "Stay here: you will be taken to your next table."
NO_MORE = "You have no more tables to play."
PERHAPS = "If you have another table to play, this page will take you there."


def address(table):
    return reverse("table_reminders", args=[table.code])


def table_of(person, cup):
    return next(each for each in open_tables(cup) if each.seats.filter(player=person.player))


@pytest.fixture
def news(client):
    def get(table, viewer):
        client.force_login(viewer)
        return " ".join(html.unescape(strip_tags(client.get(address(table)).text)).split())

    return get


def test_a_closed_table_follows_the_round_the_break_and_the_finish(news, client):
    anna, *_ = people = members(4)
    cup = begin(seeded(people, table_size=2, buy_in=50))
    table = table_of(anna, cup)
    decide(table)
    progress.advance(cup.pk)
    assert news(table, anna) == f"Waiting for round 1 of 2 to end. {STAY}"
    assert news(table, member("Onlooker")) == ""

    decide_round(cup)
    assert news(table, anna) == f"Break. Round 2 of 2 starts in {STAY}"
    for path in (address(table), table.get_absolute_url()):
        assert re.search(r'starts in <span class="countdown" data-ms="\d+"', client.get(path).text)

    table = table_of(anna, end_the_break(cup))
    decide(table)
    progress.advance(cup.pk)
    assert news(table, anna) == f"{NO_MORE} Your place will be shown here when the tournament ends."
    decide_round(cup)
    prize = cup.entries.get(player=anna.player).prize
    result = f"Your place: 1 of 4. You won {prize} chips. They are in your wallet."
    assert news(table, anna) == f"The tournament is over. {result}"
    assert "data-again-ms" not in client.get(address(table)).text


def test_no_next_table_is_promised_in_a_bracket_or_to_somebody_who_has_retired(news):
    anna, *_ = people = members(4)
    cup = begin(seeded(people, format="knockout", table_size=2))
    table = table_of(anna, cup)
    decide_round(cup)
    assert news(table, anna).endswith(PERHAPS)
    entries.retire(cup.pk, anna.player)
    assert news(table, anna) == "Break. Round 2 of 2 starts in"


def test_a_larger_field_asks_less_often_and_at_no_more_cost(client, monkeypatch):
    monkeypatch.setattr(what_next, "MS_PER_ENTRANT", 1000)
    people, waits, costs = members(6), [], []
    for size in (2, 6):
        cup = begin(seeded(people[:size], round_count=2))
        table = table_of(people[0], cup)
        decide_round(cup)
        client.force_login(people[0])
        client.get(address(table))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(address(table)).text
        costs.append(len(queries))
        waits += re.findall(r'data-again-ms="(\d+)"', page)
        decide_round(end_the_break(cup))
    assert waits == ["3000", "6000"]
    assert costs[0] == costs[1] <= 8


def test_a_ruling_and_an_answer_are_shown_newest_first_until_they_are_read(news, client, organizer):
    anna, boris = people = members(2)
    cup = begin(seeded(people))
    [table] = open_tables(cup)
    rule(organizer, cup, entry=cup.entries.get(player=anna.player), points=Decimal("-0.5"))
    calls.answer(calls.call(cup.pk, anna.player, "Why?"), "You named a card", organizer)
    for kind, words in (("answered", "You named a card"), ("ruling", "Penalty −0.50: Table talk")):
        reading = {"read": anna.notices.get(kind=kind).pk}
        assert words not in news(table, boris)
        client.post(address(table), reading)  # which is not his to read
        assert words in news(table, anna)
        client.post(address(table), reading)
        assert words not in news(table, anna)


def test_a_ruling_of_another_evening_is_left_to_the_bell(news, organizer, clock):
    anna, _ = people = members(2)
    cup = begin(seeded(people))
    rule(organizer, cup, entry=cup.entries.get(player=anna.player), points=Decimal(1))
    clock.shift(24 * 3600)
    assert "Bonus" not in news(*open_tables(cup), anna)


def test_a_place_is_among_as_many_in_the_notice_as_on_the_pages(news, client):
    anna, _, clara = people = members(3)
    cup = begin(seeded(people, round_count=1))
    [table] = open_tables(cup)
    decide_round(cup, absent=[clara.username])
    place = "Your place: 1 of 3."
    assert place in news(table, anna)
    assert place in client.get(cup.get_absolute_url()).text
    assert place in notices.words(anna.notices.get(kind="result"))
