"""What all viewers of an event share is worked out once, and is never stale."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Member, Player
from tests.support.club import fresh, member, play_round, rule, start, tournament_of
from tests.support.server import eventually
from tournaments import entries, snapshot
from tournaments.display import sharing
from tournaments.display.scene import Scene
from tournaments.models import KeptApart, Rating, Ruling


@pytest.fixture
def people(committing):
    return [member(name) for name in ("Anna", "Boris", "Vera", "Gleb")]


@pytest.fixture
def cup(people, clock):
    """In its first break."""
    cup = tournament_of(people, table_size=2)
    start(cup, clock)
    play_round(cup, clock)
    return fresh(cup)


@pytest.fixture
def taken(monkeypatch):
    """The version of each snapshot that is taken."""
    versions, take = [], snapshot.take
    monkeypatch.setattr(snapshot, "take", lambda cup: versions.append(cup.version) or take(cup))
    return versions


def page_for(person, cup, **headers):
    client = Client(headers=headers)
    if person:
        client.force_login(person)
    return client.get(cup.get_absolute_url()).text


def names_in(page, marked=""):
    return re.findall(rf'<tr{marked}>(?:(?!</tr>).)*?href="/[^"]*">(\w+)</a>', page, re.S)


def test_every_door_shares_one_reading_and_each_viewer_sees_their_own(cup, people, taken, client):
    for person in people:
        page = page_for(person, cup)
        assert names_in(page, ' class="mine"') == [person.username]
        assert re.findall(r'<li class="mine">.*?"wraps">(\w+)', page, re.S) == [person.username]
    assert 'class="mine"' not in page_for(None, cup)
    russian = page_for(None, cup, accept_language="ru")
    assert "hands won" in page
    assert "hands won" not in russian
    for path in (f"{cup.get_absolute_url()}projector/", f"/api/v1/tournaments/{cup.pk}/standings/"):
        assert client.get(path).status_code == 200
    assert taken == [cup.version]
    with CaptureQueriesContext(connection) as seen:
        Scene(cup)
    assert len(seen) == 4


def test_a_page_follows_rulings_withdrawals_and_what_no_version_tells_of(cup, people):
    last = names_in(page_for(None, cup))[-1]
    entry = cup.entries.get(player__name=last)
    rule(member("Olga", role="organizer"), cup, entry=entry, points=5)
    assert names_in(page_for(None, cup))[0] == last

    entries.retire(cup.pk, entry.player)
    assert "retired" in page_for(None, cup)

    Player.objects.filter(pk=entry.player_id).update(name="Renamed")
    assert names_in(page_for(None, cup))[0] == "Renamed"
    Player.objects.filter(pk=entry.player_id).update(kind=Player.Kind.PROGRAM)
    assert "[bot] Renamed" in page_for(None, cup)

    lowest = Scene(cup).entries[Scene(cup).event.players[-1]]
    Rating.objects.create(player=lowest.player, mu=1600, sigma=1, tables=1)
    assert Scene(cup).event.players[0] == lowest.pk

    assert len(Scene(cup).event.available) == 3
    Member.objects.update(is_active=False)
    assert not Scene(cup).event.available


def test_a_name_erased_from_a_ruling_leaves_the_page(cup, people):
    entry = cup.entries.get(player=people[0].player)
    rule(member("Olga", role="organizer"), cup, entry=entry, points=-1)
    Ruling.objects.update(reason="Helped by Timofey")
    assert "Timofey" in page_for(people[0], cup)
    Ruling.objects.update(reason="Helped by …")
    assert "Timofey" not in page_for(people[0], cup)


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_pair_kept_apart_counts_at_once(cup, people, everywhere):
    assert not Scene(cup).event.apart
    one, other = (person.player for person in people[:2])
    pair = KeptApart.objects.create(one=one, other=other, tournament=None if everywhere else cup)
    assert len(Scene(cup).event.apart) == 1
    pair.delete()
    assert not Scene(cup).event.apart


def test_what_is_rolled_back_is_never_shown(cup, people):
    with transaction.atomic():
        entries.retire(cup.pk, people[0].player)
        assert Scene(fresh(cup), people[0].player_id).my_entry.retired_at
        transaction.set_rollback(True)
    entries.retire(cup.pk, people[1].player)  # which reaches the same version
    assert Scene(fresh(cup), people[0].player_id).my_entry.retired_at is None


def test_those_who_wait_share_the_next_reading_which_has_all_that_came_before(
    cup, people, taken, monkeypatch
):
    take, may_go_on, waiting = snapshot.take, threading.Event(), []
    waiting_for = sharing._waiting_for
    monkeypatch.setattr(snapshot, "take", lambda cup: (take(cup), may_go_on.wait(60))[0])
    monkeypatch.setattr(
        sharing, "_waiting_for", lambda lock: waiting.append(1) or waiting_for(lock)
    )

    def look():
        try:
            return len(Scene(cup).event.available)
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as pool:
        first = pool.submit(look)
        eventually(lambda: taken)
        entries.retire(cup.pk, people[0].player)
        others = [pool.submit(look) for _ in range(4)]
        eventually(lambda: len(waiting) == 5)
        may_go_on.set()
    assert first.result() in (3, 4)
    assert [each.result() for each in others] == [3] * 4
    assert taken == [cup.version, cup.version + 1]


def test_only_the_latest_few_events_are_kept(committing, taken):
    first, *others = (tournament_of([]) for _ in range(sharing.MOST_KEPT + 1))
    for cup in (first, *others, *others):
        Scene(cup)
    assert len(taken) == sharing.MOST_KEPT + 1
    Scene(first)
    assert len(taken) == sharing.MOST_KEPT + 2
