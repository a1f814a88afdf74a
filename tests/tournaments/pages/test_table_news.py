"""What a table's page tells its players of their tournament."""

from decimal import Decimal

import pytest
from django.urls import reverse

from accounts import notices
from tests.scenes.event_scenes import begin, decide, decide_round, end_the_break, seeded
from tests.support import html
from tests.support.club import fresh, member, members, open_tables, rule
from tests.support.table_pages import details, what_next, what_next_in_words
from tournaments.entries import registration
from tournaments.results.standings import standings
from tournaments.rounds import progress
from tournaments.rulings import calls

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

STAY = "Stay here: you will be taken to your next table."
NO_MORE = "You have no more tables to play."
PERHAPS = "If you have another table to play, this page will take you there."


def table_of(person, cup):
    return next(each for each in open_tables(cup) if each.seats.filter(player=person.player))


@pytest.fixture
def banners(client):
    def get(viewer):
        client.force_login(viewer)
        return html.words(html.parse(client.get(reverse("table_reminders"))))

    return get


def test_a_closed_table_follows_the_round_the_break_and_the_finish():
    anna, *_ = people = members(4)
    cup = begin(seeded(people, table_size=2, buy_in=50))
    table = table_of(anna, cup)
    decide(table)
    progress.advance(cup.pk)
    assert what_next_in_words(table, anna) == f"Waiting for round 1 of 2 to end. {STAY}"
    assert what_next_in_words(table, member("Onlooker")) == "Round 1 of 2"

    decide_round(cup)
    assert what_next_in_words(table, anna) == f"Break. Round 2 of 2 starts in {STAY}"
    assert what_next(table, anna).until == fresh(cup).next_round_at

    table = table_of(anna, end_the_break(cup))
    decide(table)
    progress.advance(cup.pk)
    assert (
        what_next_in_words(table, anna)
        == f"{NO_MORE} Your place will be shown here when the tournament ends."
    )
    decide_round(cup)
    prize = cup.entries.get(player=anna.player).prize
    result = f"Your place: 1 of 4. You won {prize} chips. They are in your wallet."
    assert what_next_in_words(table, anna) == f"You win the tournament! {result}"
    onlooker = what_next(table, member("Latecomer"))
    assert (onlooker.headline, onlooker.note) == ("Anna wins the tournament!", "")
    assert 'data-place="1"' in onlooker.podium


def test_in_a_bracket_a_next_table_is_promised_to_whoever_is_through_until_they_retire():
    anna, *_ = people = members(4)
    cup = begin(seeded(people, format="knockout", table_size=2))
    table = table_of(anna, cup)
    decide(table)
    progress.advance(cup.pk)
    through = f"You are through! {STAY}"
    assert what_next_in_words(table, anna).startswith("Semi-finals: waiting for the last results.")
    decide_round(cup)
    assert what_next_in_words(table, anna).endswith(through)
    registration.retire(cup.pk, anna.player)
    assert what_next_in_words(table, anna) == "Break. Final in"


def test_somebody_who_drops_to_the_lower_bracket_is_not_told_that_they_are_through():
    *_, last = people = members(4)
    cup = begin(seeded(people, format="double-knockout", table_size=2))
    table = table_of(last, cup)
    decide_round(cup)
    assert what_next_in_words(table, last).endswith(PERHAPS)


def test_the_standings_have_the_leaders_and_the_readers_neighbours():
    people = [member(f"Player {number}") for number in range(12)]
    cup = begin(seeded(people, table_size=2))
    tables = {person.player_id: table_of(person, cup) for person in people}
    assert what_next(tables[people[0].player_id], people[0]).standings is None
    order = [row.entry.player for row in standings(decide_round(cup))]
    told = what_next(tables[order[9].pk], order[9].member).standings
    assert [row["place"] for row in told["rows"]] == [1, 2, 3, 9, 10, 11]
    assert all(row["name"] == order[row["place"] - 1].name for row in told["rows"])
    assert [told["rows"][at]["score"] for at in (0, -1)] == ["1.00", "0.00"]
    for at, places in ((0, [1, 2, 3, 4, 5, 6]), (11, [1, 2, 3, 10, 11, 12])):
        rows = what_next(tables[order[at].pk], order[at].member).standings["rows"]
        assert [row["place"] for row in rows] == places


def test_a_knockouts_standings_give_no_place_to_those_still_in():
    people = members(4)
    cup = begin(seeded(people, format="knockout", table_size=2))
    table = table_of(people[0], cup)
    decide_round(cup)
    rows = what_next(table, people[0]).standings["rows"]
    assert [row["place"] for row in rows] == [None, None, 3, 4]
    assert [row["score"] for row in rows] == ["Final"] * 2 + ["Semi-finals"] * 2


def test_a_ruling_and_an_answer_are_shown_newest_first_until_they_are_read(
    banners, client, organizer
):
    anna, boris = people = members(2)
    cup = begin(seeded(people))
    [table] = open_tables(cup)
    rule(organizer, cup, entry=cup.entries.get(player=anna.player), points=Decimal("-0.5"))
    calls.answer(calls.call(cup.pk, anna.player, "Why?"), "You named a card", organizer)
    for kind, words in (("answered", "You named a card"), ("ruling", "Penalty −0.50: Table talk")):
        reading = {"read": anna.notices.get(kind=kind).pk}
        assert [details(table, each)["has_word"] for each in people] == [True, False]
        assert words not in banners(boris)
        client.post(reverse("table_reminders"), reading)  # which is not his to read
        assert words in banners(anna)
        client.post(reverse("table_reminders"), reading)
        assert words not in banners(anna)
    assert not details(table, anna)["has_word"]


def test_a_ruling_of_another_evening_is_left_to_the_bell(banners, organizer, clock):
    anna, _ = people = members(2)
    cup = begin(seeded(people))
    rule(organizer, cup, entry=cup.entries.get(player=anna.player), points=Decimal(1))
    clock.shift(24 * 3600)
    assert "Bonus" not in banners(anna)
    assert not details(*open_tables(cup), anna)["has_word"]


def test_a_place_is_among_as_many_in_the_notice_as_on_the_pages(client):
    anna, _, clara = people = members(3)
    client.force_login(anna)
    cup = begin(seeded(people, round_count=1))
    [table] = open_tables(cup)
    decide_round(cup, absent=[clara.username])
    place = "Your place: 1 of 3."
    assert place in what_next_in_words(table, anna)
    assert place in client.get(cup.get_absolute_url()).text
    assert place in notices.text_of(anna.notices.get(kind="result"))
