import pytest

from banks import ledger
from realtime.refusals import Refusal
from tests.support.club import chips, member, members, start, tournament_of
from tournaments import entries

pytestmark = pytest.mark.django_db


def test_joining_twice_pays_once_and_withdrawing_twice_refunds_once(clock):
    anna, cup = member("Anna"), tournament_of([])
    for _ in range(2):
        for change, wallet in ((entries.join, 900), (entries.withdraw, 1000)):
            change(cup.pk, anna.player)
            change(cup.pk, anna.player)
            assert (chips(anna), ledger.balance(cup.pool_id)) == (wallet, 1000 - wallet)


def test_a_join_without_the_chips_changes_nothing():
    anna, cup = member("Anna"), tournament_of([], buy_in=1001)
    with pytest.raises(Refusal, match="not_enough_chips"):
        entries.join(cup.pk, anna.player)
    assert (chips(anna), cup.entries.count()) == (1000, 0)


def test_after_the_start_nobody_joins_and_nobody_is_refunded(clock):
    *people, late = members(3)
    cup = start(tournament_of(people), clock)
    with pytest.raises(Refusal, match="entries_closed"):  # a click a moment too late
        entries.withdraw(cup.pk, people[0].player)
    assert cup.still_playing().count() == 2
    entries.retire(cup.pk, people[0].player)
    with pytest.raises(Refusal, match="entries_closed"):
        entries.join(cup.pk, late.player)
    assert (chips(late), chips(people[0])) == (1000, 900)


def test_bots_are_entered_at_the_clubs_expense_whoever_has_taken_their_names():
    member("Anton-bot")
    cup = tournament_of([])
    for count in (16, 16, 3, 0):
        entries.set_bots(cup.pk, "greedy", count)
        assert (cup.entries.count(), ledger.balance(cup.pool_id)) == (count, count * 100)


def test_the_page_says_why_a_join_failed(client):
    client.force_login(member("Anna"))
    cup = tournament_of([], buy_in=5000)
    page = client.post(f"/tournaments/{cup.pk}/join/", follow=True).text
    assert "this takes 5000, and the wallet holds 1000" in page


def test_following_a_link_enters_nobody(client):
    client.force_login(member("Anna"))
    cup = tournament_of([])
    assert client.get(f"/tournaments/{cup.pk}/join/").url == cup.get_absolute_url()
    assert not cup.entries.exists()
