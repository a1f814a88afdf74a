import pytest

from tests.support.club import (
    fresh,
)
from tests.support.control import (
    audited,
    company,
    control,
    faults,
    refused,
    skip_round,
    skip_to_the_end,
    twice,
)
from tests.support.desk import save
from tournaments.control_room import timing
from tournaments.models import Call, Placing
from tournaments.schedule import scheduling

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("planned", "count"), [(None, 2), (2, 3)])
def test_a_round_robin_follows_its_new_length(begin, clock, desk, planned, count):
    cup = begin(format="round-robin", round_count=planned)
    twice(desk, control(cup, f"{count}/rounds/"))
    skip_to_the_end(cup, clock)
    tables = [frozenset(table) for round_ in cup.rounds.all() for table in company(round_)]
    assert len(tables) == len(set(tables)) == 2 * count
    assert (audited(), faults()) == (["rounds"], [])


def test_dropping_the_only_round_left_pays_the_prizes(begin, clock, desk, organizer):
    cup = skip_round(begin())
    assert refused(timing.set_rounds, cup.pk, 0, organizer) == "round_count"
    save(desk, control(cup, "1/rounds/"))
    assert (fresh(cup).status, faults()) == ("finished", [])


def test_a_playoff_that_is_drawn_keeps_its_rounds(begin, clock, organizer):
    cup = begin(format="swiss-playoff", round_count=2, break_seconds=0)
    timing.set_rounds(cup.pk, 1, organizer)
    assert skip_round(cup).round_number == cup.rounds_planned == 2
    assert refused(timing.set_rounds, cup.pk, 2, organizer) == "bracket_drawn"


@pytest.mark.parametrize(("rounds", "held"), [(1, "The prizes are"), (2, "Round 2 of 2 is")])
def test_the_page_says_what_a_call_holds(begin, clock, client, rounds, held):
    cup = begin(round_count=rounds, break_seconds=0)
    placing = Placing.objects.first()
    Call.objects.create(entry=placing.entry, match=placing.match)
    page = client.get(skip_round(cup).get_absolute_url()).text
    assert f"{held} waiting for the organizer" in page


@pytest.mark.parametrize("format_rules", ["swiss", "swiss-playoff"])
def test_late_entry_comes_back_with_a_round_that_was_dropped(begin, organizer, format_rules):
    cup = begin(format=format_rules, round_count=3, late_entry_rounds=2)
    timing.set_rounds(cup.pk, 1, organizer)
    assert not fresh(cup).takes_late_entries
    scheduling.amend(cup.pk, {"name": "Short Cup"})
    timing.set_rounds(cup.pk, 3, organizer)
    assert (fresh(cup).takes_late_entries, cup.format_settings.late_entry_rounds) == (True, 2)
