"""A members-only club is never one that anybody can join."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from accounts import club
from accounts.models import AuditEntry, Club
from core.errors import Refusal
from tests.accounts.sign_in.test_signing_in import sign_up
from tests.gorbclub.test_stale_forms import CLUB, tab


def rule():
    return Club.get().members_only, Club.get().joining


def test_turning_it_on_closes_open_joining_and_says_so(desk):
    assert "Newcomers now need" in tab(desk, CLUB)(members_only="on").text
    assert AuditEntry.objects.get().changes.splitlines() == [
        "Members only\tNo\tYes",
        "Joining the club\tAnybody can join\tBy an organizer's approval",
    ]
    assert sign_up(Client(), "Eve").url == "/accounts/application/"


def test_joining_by_invitation_stays_as_it_is(desk):
    later = tab(desk, CLUB)
    tab(desk, CLUB)(joining="invitation")
    assert "Newcomers now need" not in later(members_only="on").text
    assert rule() == (True, "invitation")


def test_joining_cannot_be_opened_again_even_from_a_page_opened_earlier(desk, organizer):
    Club.objects.update(joining="approval")
    earlier, stale = tab(desk, CLUB), Club.get()
    tab(desk, CLUB)(members_only="on")
    page = earlier(joining="open", name="Tricksters").text
    assert ("Turn off “Members only”" in page, "Tricksters" in page) == (True, True)
    stale.joining = "open"
    with pytest.raises(Refusal):
        club.change(stale, ["joining"], organizer)
    assert rule() == (True, "approval")
    tab(desk, CLUB)(joining="open", members_only=None)
    assert rule() == (False, "open")


@pytest.mark.parametrize(
    ("is_on", "before", "after"),
    [(True, "open", "approval"), (True, "invitation", "invitation"), (False, "open", "open")],
)
def test_the_upgrade_closes_a_club_that_had_both(organizer, is_on, before, after):
    Club.objects.update(members_only=is_on, joining=before)
    import_module("accounts.migrations.0004_handovers").close_open_joining(apps, None)
    assert rule() == (is_on, after)
