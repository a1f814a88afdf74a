"""What the API says of a tournament agrees with what happened in it."""

import pytest

from tests.scenes.event_scenes import begin, decide_round
from tests.support import api
from tests.support.club import members, tournament_of
from tournaments import organizer_actions
from tournaments.entries import registration

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_somebody_who_has_retired_has_still_entered():
    anna, *_ = people = members(3)
    cup, caller = begin(tournament_of(people)), api.Caller(anna)
    registration.retire(cup.pk, anna.player)
    at = f"tournaments/{cup.pk}/"
    assert (caller.get(at)["entered"], caller.get(f"{at}entry/")["entered"]) == (True, True)


def test_the_prizes_of_a_finished_tournament_are_those_paid(client):
    cup = begin(tournament_of(members(5), prize_table="growing", round_count=1))
    path = f"/api/v1/tournaments/{cup.pk}/"
    assert client.get(path).json()["prizes"] == [334, 166]
    decide_round(cup, absent=["Eva"])
    paid = cup.entries.exclude(prize=0).values_list("prize", flat=True)
    assert client.get(path).json()["prizes"] == list(paid) == [500]


def test_a_cancelled_tournament_has_no_pool(client, organizer):
    cup = tournament_of(members(2), added_prize=50)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    shown = client.get(f"/api/v1/tournaments/{cup.pk}/").json()
    assert (shown["pool"], shown["prizes"]) == (0, [])
