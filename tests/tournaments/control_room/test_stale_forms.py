"""A form of the control room acts on what it was opened on, or not at all."""

import pytest
from django.urls import reverse

from accounts.models import AuditEntry
from tests.support.club import fresh, start, tournament_of
from tests.support.control import company, control, skip_round
from tests.support.desk import form_values
from tests.support.html import hidden_fields, parse
from tournaments.control_room import seating, timing
from tournaments.models import Match
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db

MOVED_ON = "Nothing was done: the tournament has moved on"


def refusal(desk, path, values):
    """The page that follows a form, which must have done nothing."""
    before = AuditEntry.objects.count()
    page = desk.post(path, values, follow=True).text
    assert AuditEntry.objects.count() == before
    return page


def button(desk, cup, path):
    """What a button of the control room would send."""
    return hidden_fields(parse(desk.get(control(cup))).find("form", action=path))


def next_round(cup, organizer):
    skip_round(cup)
    timing.end_break(cup.pk, organizer)
    progress.advance(cup.pk)


@pytest.mark.parametrize("page", ["time/", "last-rotation/", "4/rounds/", "2/rounds/"])
def test_a_form_opened_in_one_round_does_not_act_on_the_next(begin, desk, organizer, page):
    cup = begin(round_count=3, rotations=2)
    opened = form_values(desk, control(cup, page))
    next_round(cup, organizer)
    assert MOVED_ON in refusal(desk, control(cup, page), opened)


def test_time_meant_for_a_round_is_not_added_to_the_one_drawn_in_its_place(begin, desk, organizer):
    cup = begin()
    opened = form_values(desk, control(cup, "time/"))
    seating.redraw(cup.rounds.get(), "Wrong list", organizer)
    progress.advance(cup.pk)
    assert MOVED_ON in refusal(desk, control(cup, "time/"), opened)


def test_add_a_round_never_drops_one(begin, desk, organizer):
    cup = begin(round_count=2)
    opened = form_values(desk, control(cup, "3/rounds/"))
    timing.set_rounds(cup.pk, 4, organizer)
    assert "the number of rounds has changed" in refusal(desk, control(cup, "3/rounds/"), opened)
    assert "rounds has changed" in desk.get(control(cup, "4/rounds/"), follow=True).text


def test_postponing_the_start_does_not_lengthen_a_break(people, clock, desk):
    cup = tournament_of(people)
    opened = form_values(desk, control(cup, "postpone/"))
    skip_round(start(cup, clock))
    assert MOVED_ON in refusal(desk, control(cup, "postpone/"), opened)


def test_a_button_for_one_break_does_not_end_the_next(begin, desk, organizer):
    cup = skip_round(begin(round_count=3))
    opened = button(desk, cup, control(cup, "end-break/"))
    next_round(cup, organizer)
    skip_round(cup)
    assert MOVED_ON in refusal(desk, control(cup, "end-break/"), opened)
    desk.post(control(cup, "end-break/"), button(desk, cup, control(cup, "end-break/")))
    assert fresh(cup).round_number == 3


@pytest.mark.parametrize("action", ["release", "swap", "redraw"])
def test_a_seating_that_somebody_else_changed_must_be_seen_first(begin, desk, organizer, action):
    cup = begin(previews_seating=True)
    held = seating.held_round(cup)
    (one, two), (three, four) = company(held)
    path = control(cup, f"round/{held.pk}/{action}/")
    opened = button(desk, cup, path) if action == "release" else form_values(desk, path)
    seating.swap(held, one.pk, three.pk, organizer, "token")
    page = refusal(desk, path, opened | {"one": one.pk, "other": four.pk})
    assert "Nothing was done: the seating has changed" in page
    assert company(held) == [[three, two], [one, four]]


@pytest.mark.parametrize("action", ["release", "redraw"])
def test_a_form_for_a_seating_since_drawn_again_says_so(begin, desk, organizer, action):
    cup = begin(previews_seating=True)
    held = seating.held_round(cup)
    path = control(cup, f"round/{held.pk}/{action}/")
    opened = button(desk, cup, path) if action == "release" else form_values(desk, path)
    seating.redraw(held, "", organizer)
    progress.advance(cup.pk)
    assert MOVED_ON in refusal(desk, path, opened)


def test_a_result_for_a_round_since_drawn_again_is_refused_in_words(begin, desk, organizer):
    cup = begin(is_in_person=True)
    path = reverse("admin:match_decide", args=[Match.objects.first().pk])
    opened = form_values(desk, path)
    seating.redraw(cup.rounds.get(), "Wrong list", organizer)
    assert "has been drawn again" in refusal(desk, path, opened)
