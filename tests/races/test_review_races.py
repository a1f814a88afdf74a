from functools import partial

import pytest

from coach import reviews, worker
from coach.models import Review
from tests.scenes.coach_scenes import play_hands
from tests.support.club import members, table_of
from tests.support.racing import at_once

pytestmark = pytest.mark.usefixtures("committing")


def test_racing_requests_keep_to_the_limit_and_one_worker_takes_the_review(monkeypatch):
    monkeypatch.setattr(reviews, "MAX_PER_HOUR", 1)
    monkeypatch.setattr(worker, "_compute_review", (taken := []).append)
    anna, _ = people = members(2)
    asks = [partial(reviews.ask, hand, anna.player_id) for hand in play_hands(table_of(people), 2)]
    assert at_once(*asks) == ["too_fast"]
    assert at_once(worker.process_next, worker.process_next) == []
    assert taken == list(Review.objects.all())
