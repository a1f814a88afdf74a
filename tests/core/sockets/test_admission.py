import json
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from core import quotas
from core.errors import Refusal
from core.quotas import Quotas, TokenBucket
from core.rate_limits import network_of
from core.sockets import messages
from core.sockets.admission import Admission, ClientRegistry


@dataclass(eq=False)
class Socket:
    player_id: int | None = None
    is_playing: bool = False


@pytest.fixture(autouse=True)
def now(monkeypatch):
    now = SimpleNamespace(seconds=0, monotonic=lambda: now.seconds)
    monkeypatch.setattr(quotas, "time", now)
    return now


@pytest.fixture
def admission(settings):
    settings.QUOTAS = Quotas(sockets_per_member=2, sockets_per_address=4)
    return Admission()


def spend(bucket):
    return len(list(iter(bucket.take, False)))


def test_a_bucket_refills_at_its_rate_up_to_five_seconds_worth(now):
    bucket, spent = TokenBucket(20), []
    for now.seconds in (0, 0, 0.5, 3600):
        spent.append(spend(bucket))
    assert spent == [100, 0, 10, 100]


def test_a_members_sockets_share_one_bucket_which_reconnecting_does_not_renew(admission):
    first = Socket(1)
    assert spend(admission.admit(first, "club").bucket) == 200
    admission.release(first)
    assert spend(admission.admit(Socket(1), "home").bucket) == 0
    assert spend(admission.admit(Socket(), "club").bucket) == 500
    assert spend(admission.admit(Socket(2), "club").bucket) == 200


async def test_a_client_pauses_nine_times_as_long_as_its_read_took(admission, now, monkeypatch):
    rests = []

    async def rest(seconds):
        rests.append(round(seconds, 3))
        now.seconds += seconds

    monkeypatch.setattr(quotas.asyncio, "sleep", rest)
    for player, took in ((None, 0.005), (None, 2), (None, 0), (1, 0)):
        async with admission.admit(socket := Socket(player), "club").reads.turn():
            now.seconds += took
        admission.release(socket)
    assert rests[:3] == [0, 0.045, 0.1]
    assert rests[3] < 0


def test_visitors_cannot_take_the_members_half_of_an_address(admission):
    sockets = [Socket(), Socket(), Socket(), Socket(1), Socket(2), Socket(3)]
    let_in = [bool(admission.admit(each, "club")) for each in sockets]
    assert let_in == [True, True, False, True, True, False]
    assert admission.admit(Socket(3), "home")
    assert admission.admit(Socket(1), "club").displaced is sockets[3]
    admission.release(sockets[0])
    assert admission.admit(Socket(3), "club").displaced is None


def test_the_oldest_socket_gives_way_and_one_at_a_table_last(admission):
    sockets = [Socket(1, is_playing) for is_playing in (True, False, True, True)]
    displaced = [admission.admit(each, "club").displaced for each in sockets]
    assert displaced == [None, None, sockets[1], sockets[0]]


def test_those_who_have_gone_are_forgotten(now):
    clients = ClientRegistry(lambda: TokenBucket(1))
    staying = clients["staying"]
    staying.sockets[Socket()] = None
    for now.seconds in range(5000):
        clients[now.seconds].bucket.take()
    assert len(clients) < 200
    assert clients["staying"] is staying


def test_ipv6_is_counted_by_its_network():
    assert network_of("2001:db8:0:1::1") == network_of("2001:DB8:0:1:ffff::2%eth0")
    assert network_of("2001:db8:0:1::1") != network_of("2001:db8:0:2::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_json_may_be_eight_levels_deep():
    def nested(levels):
        return '{"type":"sync","x":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"

    assert messages.parse(nested(8))
    assert messages.parse(json.dumps({"type": "say", "text": "[" * 100}))
    for levels in (9, 2000):
        with pytest.raises(Refusal, match="malformed"):
            messages.parse(nested(levels))
