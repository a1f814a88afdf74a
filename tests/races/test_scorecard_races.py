from functools import partial

import pytest

from tests.scenes.real_card_scenes import evening, in_play, order, seated_at
from tests.support.club import members
from tests.support.racing import at_once, cut_in, writing_nothing
from tournaments import verification
from tournaments.in_person import scoring
from tournaments.models import Match

pytestmark = pytest.mark.usefixtures("committing")


@pytest.fixture
def card():
    """Of a final table, with a tie for first."""
    (match,) = in_play(evening(members(4), format="knockout"))
    return scoring.enter(match.pk, seated_at(match)[0].player_id, order(1, 1, 3, 4))


def confirming(card, chair):
    return partial(scoring.confirm, card.match_id, seated_at(card.match)[chair].player_id, card.pk)


def test_two_confirmations_at_once_make_one_result_and_one_shootout(card):
    assert cut_in(confirming(card, 1), writing_nothing(confirming(card, 2))) == []
    assert Match.objects.filter(is_shootout=True).count() == 1


def test_of_a_confirmation_and_an_overrule_at_once_one_stands(card, organizer):
    overruling = partial(scoring.decide, card.match_id, order(4, 3, 1, 1), "Recounted", organizer)
    refused = at_once(confirming(card, 1), overruling)
    assert refused in (["result_is_final"], ["result_changed"])
    assert card.match.scorecards.exclude(confirmed_by=None).count() == 1
    assert list(verification.problems()) == []
