"""A place falls free, or is asked for twice, at the same moment."""

from functools import partial

import pytest

from accounts import membership, wallets
from tests.support.club import chips, member, members, tournament_of
from tests.support.racing import COMMITTING, at_once, cut_in
from tournaments import verification
from tournaments.entries import registration

pytestmark = pytest.mark.usefixtures("committing")


def entered(cup):
    return {str(entry) for entry in cup.entries.all()}


def test_a_waiter_and_a_newcomer_ask_for_one_free_place():
    anna, _, clara, newcomer = people = members(4)
    olga, cup = member("Ольга", role="organizer"), tournament_of(people[:3], max_players=2)
    wallets.adjust(clara.player, -950, "Lost", olga, "lost")
    registration.withdraw(cup.pk, anna.player)
    wallets.adjust(clara.player, 50, "Lent", olga, "lent")
    assert at_once(*(partial(registration.join, cup.pk, p.player) for p in (newcomer, clara))) == []
    assert (entered(cup), chips(clara), chips(newcomer)) == ({"Борис", "Clara"}, 0, 1000)


@pytest.mark.parametrize("change", [registration.join, registration.withdraw])
def test_a_member_suspended_in_mid_change_ends_with_no_place_and_all_their_chips(change):
    anna, *_ = people = members(3)
    olga = member("Ольга", role="organizer")
    cup = tournament_of(people[1:] if change is registration.join else people, max_players=3)
    suspend = partial(membership.set_role_or_access, anna, None, False, olga, "Rude")
    assert cut_in(partial(change, cup.pk, anna.player), suspend, before=COMMITTING) == []
    assert (entered(cup), chips(anna)) == ({"Борис", "Clara"}, 1000)
    assert list(verification.problems()) == []
