"""Changing the club's settings, and the addresses that must outlast a release."""

import pytest
from django.core.signing import Signer

from accounts import club
from accounts.models import AuditEntry, Club, Topic
from accounts.notices import recipients

pytestmark = pytest.mark.django_db


def test_a_change_is_audited_and_does_not_undo_another_made_meanwhile(organizer):
    mine = Club.get()
    Club.objects.update(members_only=True)
    mine.name = "Tricksters"
    club.change(mine, ["name"], by=organizer)
    club.change(mine, [], by=organizer)
    assert (Club.get().name, Club.get().members_only) == ("Tricksters", True)
    audited = AuditEntry.objects.values_list("organizer", "action", "changes")
    assert list(audited) == [(organizer.pk, "club", "Club name\tГорб\tTricksters")]


def test_addresses_that_members_already_hold_go_on_working(organizer):
    organizer.link_salt = ""  # as the upgrade from 1.0.0 leaves it
    organizer.save()

    def signed(salt, rest):
        return Signer(salt=salt, sep=".").sign(f"{organizer.pk}-{rest}")

    assert recipients.feed_owner(signed("calendar feed", 0)) == organizer
    assert recipients.unsubscriber(signed("unsubscribe", Topic.DESK)) == (organizer, Topic.DESK)
