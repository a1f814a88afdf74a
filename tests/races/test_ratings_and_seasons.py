from datetime import date
from functools import partial

import pytest

from gorbclub.ops import verification
from tests.scenes.season_scenes import finish, finished, written_down
from tests.support.club import members
from tests.support.racing import at_once, cut_in
from tournaments.models import Rating, Season
from tournaments.ratings import update
from tournaments.seasons import services

pytestmark = pytest.mark.usefixtures("committing")


def test_tournaments_that_finish_together_lose_no_rating():
    people = members(3)
    finished(*people)  # or making the list's first row would keep the two apart by itself
    calls = [partial(finish, written_down([order])) for order in (people, people[::-1])]
    assert at_once(*calls) == []
    assert [rating.tables for rating in Rating.objects.all()] == [3, 3, 3]
    assert list(verification.problems()) == []


def test_a_rebuild_does_not_wipe_out_a_tournament_that_finishes_as_it_writes(organizer):
    people = members(2)
    finished(*people)
    cup = written_down([people])
    assert cut_in(partial(update.rebuild, organizer), partial(finish, cup)) == []
    assert [rating.tables for rating in Rating.objects.all()] == [2, 2]


def test_of_two_seasons_saved_at_once_for_the_same_days_one_is_refused(organizer):
    days = {"first_day": date(2030, 3, 1), "last_day": date(2030, 3, 31)}
    calls = [partial(services.save, Season(name=name, **days), organizer) for name in "AB"]
    assert at_once(*calls) == ["cannot_work"]
