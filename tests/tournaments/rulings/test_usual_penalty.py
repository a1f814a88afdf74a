"""The penalty that one tap on a reason gives."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from tests.scenes.event_scenes import begin, decide_round, seeded
from tests.support.club import members, rule
from tests.support.html import parse, words
from tournaments.models import Ruling

pytestmark = pytest.mark.usefixtures("clock")


def room_of(cup):
    return reverse("admin:control", args=[cup.pk])


def opened(desk, entry):
    """Return the page's address, and its form for the usual penalty if it has one."""
    page = reverse("admin:entry_ruling", args=[entry.pk])
    page += "?" + urlencode({"next": room_of(entry.tournament)})
    return page, parse(desk.get(page)).select_one("#usual-penalty")


def tap(desk, page, form):
    return desk.post(page, {each["name"]: each["value"] for each in form.select("[name]")})


def test_a_tap_on_a_reason_gives_one_penalty_and_leads_back(desk):
    cup = begin(seeded(members(4), round_count=3))
    entry = cup.entries.first()
    page, form = opened(desk, entry)
    assert not Ruling.objects.exists()
    assert [tap(desk, page, form).url for _ in range(2)] == [room_of(cup)] * 2
    ruling = Ruling.objects.get()
    assert (ruling.entry, ruling.points, ruling.reason) == (entry, -1, "Broke a rule")


def test_if_the_standings_have_moved_it_is_previewed_instead(desk, organizer):
    cup = begin(seeded(members(4), round_count=3))
    entry = cup.entries.first()
    page, form = opened(desk, entry)
    rule(organizer, cup, entry=entry, points=-2)
    preview = parse(desk.get(tap(desk, page, form).url))
    assert "Reason: Broke a rule" in words(preview.select_one(".effects"))
    assert Ruling.objects.count() == 1


def test_it_warns_an_organizer_who_plays(desk, organizer):
    cup = begin(seeded([organizer, *members(1)], round_count=3))
    _page, form = opened(desk, cup.entries.exclude(player=organizer.player).get())
    assert "This is your own table" in words(form)


def test_it_is_not_offered_once_prizes_are_paid(desk):
    cup = begin(seeded(members(2), round_count=1))
    decide_round(cup)
    assert [opened(desk, each)[1] for each in cup.entries.all()] == [None, None]


def test_it_is_not_offered_if_it_changes_who_goes_on(desk):
    cup = begin(seeded(members(4), format="swiss-playoff", round_count=2, playoff_size=2))
    assert [opened(desk, each)[1] for each in cup.entries.all()].count(None) == 2
