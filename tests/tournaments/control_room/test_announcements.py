from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Table
from tests.scenes.event_scenes import decide, end_the_break
from tests.support.club import look, open_tables, public_view, start, tournament_of
from tests.support.control import control, refused, skip_round
from tests.support.html import parse
from tournaments.control_room import announcements, seating, timing
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db


def at_the_tables(cup, key="announcement"):
    return [public_view(look(table))[key] for table in open_tables(cup)]


def test_the_same_words_said_again_are_a_new_announcement(begin, organizer):
    cup = begin()
    for number in (1, 2):
        announcements.announce(cup.pk, "Tea", organizer, f"token{number}")
        assert at_the_tables(cup, "announcement_number") == [number, number]


def test_one_made_in_a_break_is_shown_at_the_next_tables_and_no_later(begin, clock, organizer):
    cup = skip_round(begin(round_count=3))
    announcements.announce(cup.pk, "Tea", organizer, "token")
    clock.shift(1)
    assert at_the_tables(end_the_break(cup)) == ["Tea", "Tea"]
    assert at_the_tables(end_the_break(skip_round(cup))) == ["", ""]


@pytest.mark.parametrize(("hours_before", "shown"), [(1, "Tea"), (48, "")])
def test_the_first_tables_show_only_one_of_that_evening(
    people, clock, organizer, hours_before, shown
):
    cup = tournament_of(people, starts_at=timezone.now() + timedelta(hours=hours_before))
    announcements.announce(cup.pk, "Tea", organizer, "token")
    assert at_the_tables(start(cup, clock)) == [shown]


def test_a_shoot_out_shows_its_rounds_announcement(begin, organizer):
    cup = begin(format="knockout")
    announcements.announce(cup.pk, "Tea", organizer, "token")
    decide(open_tables(cup)[0], nets={})
    progress.advance(cup.pk)
    assert Table.objects.get(match__is_shootout=True).announcement == "Tea"


def test_added_time_is_told_to_the_tables_that_got_it(begin, organizer):
    cup = begin()
    timing.add_time(cup.pk, 5, organizer, "all")
    timing.add_time(cup.pk, 2, organizer, "one", open_tables(cup)[0].match)
    assert sorted(at_the_tables(cup, "added_minutes")) == [5, 7]


def test_time_added_in_person_is_told_on_phones_and_on_the_wall(begin, client, organizer):
    cup = begin(is_in_person=True, time_cap_minutes=20)
    timing.add_time(cup.pk, 5, organizer, "token")
    for path in (cup.get_absolute_url(), f"{cup.get_absolute_url()}projector/"):
        assert "Time added: 5 min." in client.get(path).text


def test_a_player_in_person_gets_the_news_above_the_result_form(begin, client, organizer, people):
    cup = begin(is_in_person=True, time_cap_minutes=20)
    timing.add_time(cup.pk, 5, organizer, "time")
    announcements.announce(cup.pk, "Tea is ready", organizer, "tea")
    client.force_login(people[0])
    field = parse(client.get(cup.get_absolute_url())).select_one("[name=stack-1]")
    above = " ".join(reversed(field.find_all_previous(string=True)))
    assert above.index("Time added") < above.index("Tea is ready")


def test_players_in_person_are_promised_no_time_banks_and_no_word_at_the_tables(begin, desk):
    cup = begin(is_in_person=True, time_cap_minutes=20)
    assert "time bank" not in desk.get(control(cup, "time/")).text
    assert "at the tables" not in desk.get(control(cup, "announce/")).text


def test_time_is_not_added_while_a_table_that_would_miss_it_is_still_to_open(begin, organizer):
    cup = begin(previews_seating=True)
    seating.release(seating.held_round(cup), organizer)
    assert refused(timing.add_time, cup.pk, 5, organizer, "token") == "being_seated"
    assert refused(timing.call_last_rotation, cup.pk, organizer) == "being_seated"
