from functools import partial

import pytest
from django.utils import timezone

from games.engine import deadlines
from games.fairness import verification
from games.fairness.contributions import contribute
from games.models import Contribution, Hand, Table
from tests.support.club import casual_table, members
from tests.support.racing import COMMITTING, at_once, cut_in

pytestmark = pytest.mark.usefixtures("committing")

MINE = "a1" * 32


@pytest.fixture
def calls():
    """A contribution that lacks only its randomness, and the deal that it is for."""
    anna, _ = people = members(2)
    table = casual_table(people, deal_series="")
    Table.objects.update(due_at=timezone.now())
    send = partial(contribute, table.pk, anna.player_id, table.commitment_id)
    return send, partial(deadlines.meet_deadline, table.pk)


def test_randomness_that_is_being_accepted_is_in_the_deck(calls):
    send, deal = calls
    assert cut_in(partial(send, MINE), deal) == []
    assert Hand.objects.get().proof().contributions == (MINE,)
    assert list(verification.problems()) == []


def test_randomness_that_meets_the_deal_is_refused(calls):
    send, deal = calls
    assert cut_in(deal, partial(send, MINE), before=COMMITTING) == ["not_collecting"]
    assert not Contribution.objects.exists()


def test_of_a_players_two_devices_one_is_refused(calls):
    send, _ = calls
    assert at_once(partial(send, MINE), partial(send, "0b" * 32)) == ["already_contributed"]
