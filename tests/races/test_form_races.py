from functools import partial

import pytest

from tests.support.club import fresh, tournament_of
from tests.support.desk import ADMIN, form_values
from tests.support.racing import COMMITTING, cut_in
from tournaments.schedule import scheduling

pytestmark = pytest.mark.usefixtures("committing")


def test_a_form_saved_in_the_moment_of_another_change_does_not_overwrite_it(desk):
    cup = tournament_of([], ante=10)
    page = f"{ADMIN}/{cup.pk}/change/"
    save = partial(desk.post, page, form_values(desk, page) | {"ante": 30})
    assert cut_in(partial(scheduling.amend, cup.pk, {"ante": 20}), save, before=COMMITTING) == []
    assert fresh(cup).ante == 20
